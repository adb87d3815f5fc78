// No output destroys a file of another kind, or lands in another output.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "nqueens/nqueens.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/folder.hpp"
#include "tests/helpers/program.hpp"

namespace nqueens::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class Outputs : public InFolder {
 protected:
  /// Puts files of other kinds at `name`. The command must refuse each, and write nothing at all.
  void expect_left_alone(const std::string& command, const std::filesystem::path& name) const {
    make_directory((folder / name).parent_path());
    for (const std::string& text :
         {std::string("nqueens notes\n"), std::string("generation,work,first_unit\n1,2,3\n"),
          read_file(NQUEENS_TEST_DATA "/backtrack-v2.journal", 1 << 20)}) {
      save(name, text);
      const std::string before = files();
      expect_failure(here(command), 2, {name.string() + "' is not"});
      EXPECT_EQ(contents(name), text) << command;
      EXPECT_EQ(files(), before) << command;
    }
    std::filesystem::remove(folder / name);
  }

  [[nodiscard]] std::string files() const { return shell(here("find . -type f | sort")).out; }
};

TEST_F(Outputs, RefuseAFileOfAnotherKindBeforeAnyWork) {
  ASSERT_EQ(shell(here("nqueens count 8 --journal 8; nqueens evolve --log log")).exit_code, 0);
  expect_left_alone("nqueens evolve --log x", "x");
  expect_left_alone("nqueens merge 8 --table x", "x");
  expect_left_alone("nqueens sweep --out s", "s/ga_experiment_results.csv");
  for (const char* command : {"sweep", "sweep --no-plots", "bench", "plot log"})
    expect_left_alone(fmt::format("nqueens {} --out x", command), "x");
  for (const char* name : {"bench.json", "bench.csv", "bench.txt", "plots", "plots/fitness.png"})
    expect_left_alone("nqueens bench --out b", std::filesystem::path("b") / name);
  for (const std::string extension : {"gp", "png", "svg"}) {
    expect_left_alone("nqueens sweep --out s", "s/plots/elitism_effect." + extension);
    expect_left_alone("nqueens plot log", "plots/evolution." + extension);
  }
  expect_failure(here("nqueens evolve --log s"), 2, {"'s' is not"});
  expect_failure(here("nqueens count 8 --journal log"), 2, {"'log' is not"});
}

TEST_F(Outputs, ReplaceTheirOwnKindAndEmptyFiles) {
  const BenchResult bench = read_bench(NQUEENS_TEST_DATA "/bench-v1.json");
  save("bench.json", read_file(NQUEENS_TEST_DATA "/bench-v1.json", 1 << 20));
  save("log", "");
  for (int round = 0; round < 2; ++round) {
    save_bench(bench, folder);
    EXPECT_EQ(shell(here("nqueens evolve --log log && nqueens plot log")).exit_code, 0);
  }
  save("log",
       "\xEF\xBB\xBF\"generation\";\"best_fitness\";\"mean_fitness\";\"worst_fitness\";"
       "\"diversity\"\r\n");
  EXPECT_EQ(shell(here("nqueens evolve --log log")).exit_code, 0);
  save("bench.csv", "mine\n");
  EXPECT_THAT([&] { save_bench(bench, folder); }, throws_saying<InputError>("bench.csv"));
}

TEST_F(Outputs, GoToDevicesAndPipes) {
  ASSERT_EQ(shell(here("nqueens count 8 --journal j")).exit_code, 0);
  for (const std::string reader : {"", " | cat"}) {
    EXPECT_THAT(shell("echo first; nqueens evolve --log /dev/stdout" + reader).out,
                AllOf(StartsWith("first\ngeneration,best_fitness"), HasSubstr("\nsolved: ")));
    EXPECT_THAT(shell(here("nqueens merge j --table /dev/stdout" + reader)).out,
                AllOf(StartsWith("first_unit,"), ::testing::EndsWith("\n92\n")));
  }
  EXPECT_EQ(shell("nqueens evolve --log /dev/null").exit_code, 0);
  EXPECT_THAT(shell(here("mkfifo p; { nqueens evolve --log p >/dev/null & cat p; wait; }")).out,
              StartsWith("generation,"));
}

TEST_F(Outputs, NeverShareAFile) {
  expect_failure(here("nqueens evolve --log a >a"), 2, {"stdout also goes to 'a'"});
  expect_failure(here("nqueens count 8 --journal a >>a"), 2, {"stdout also goes to 'a'"});
  expect_failure(here("nqueens sweep --out . >ga_experiment_results.csv"), 2, {"stdout also"});
  expect_failure(here("nqueens count 8 --journal j >/dev/null; nqueens merge j a --table ./a"), 2,
                 {"one of the journals"});
  expect_failure(here("ln -s a bench.csv; ln -s a bench.txt; nqueens bench --out ."), 2,
                 {"one file"});
  EXPECT_EQ(contents("a"), "");
}

TEST_F(Outputs, LeaveNeighboursAndLinksAsTheyAre) {
  save("t.new", "mine\n");
  EXPECT_EQ(shell(here("touch real; ln -s real link; nqueens count 8 --journal j; "
                       "nqueens merge j --table t; nqueens merge j --table link"))
                .out,
            "92\n92\n92\n");
  EXPECT_EQ(files(), "./j\n./real\n./t\n./t.new\n");
  EXPECT_EQ(contents("t.new"), "mine\n");
  EXPECT_EQ(contents("real"), contents("t"));
}

TEST_F(Outputs, NeverTakeTheDescriptorOfAClosedStream) {
  expect_failure(here("nqueens evolve --log log >&-"), 4, {"cannot write to stdout", "solved:"});
  EXPECT_THAT(contents("log"), Not(HasSubstr("solved")));
  EXPECT_EQ(shell(here("nqueens evolve 50 --generations 2 --log log 2>&-")).exit_code, 3);
  EXPECT_THAT(contents("log"), Not(HasSubstr("nqueens:")));
  expect_failure(here("nqueens count 8 --journal j >&-"), 4, {"cannot write to stdout", "\n92"});
  expect_failure(here("nqueens merge j - <&-"), 2, {"cannot read '-'"});
}

}  // namespace
}  // namespace nqueens::testing
