// bench, selftest and bench/versus as a user runs them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <set>

#include "host/engines/table.hpp"
#include "host/io/csv_reader.hpp"
#include "nqueens/machine.hpp"
#include "tests/helpers/folder.hpp"
#include "tests/helpers/program.hpp"

namespace nqueens::testing {
namespace {

using ::testing::HasSubstr;

using BenchCommand = InFolder;

TEST_F(BenchCommand, QuickLeavesATableACsvAndPlotsOfEveryWorkload) {
  const Outcome outcome = shell(here("nqueens bench --quick --threads 2 --backend cpu --out out"));
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_EQ(outcome.out, contents("out/bench.txt"));
  EXPECT_THAT(outcome.out, HasSubstr("No GPU: the back end is cpu"));

  const auto json = nlohmann::json::parse(contents("out/bench.json"));
  std::set<std::string> timed;
  for (const auto& row : json["measurements"]) {
    if (row.value("runs", 0) >= 3)
      timed.insert(row["work"].get<std::string>() + row["place"].get<std::string>());
  }
  EXPECT_EQ(timed.size(), (18U * 2) + 3);  // Three workloads use only one thread.
  std::size_t rows = 0;
  for (CsvReader csv(folder / "out/bench.csv", {"work"}); csv.next_row();) ++rows;
  EXPECT_EQ(rows, json["measurements"].size());
  for (const std::string name : {"counting", "other_rules", "solutions", "fitness", "generations"})
    EXPECT_THAT(contents("out/plots/" + name + ".svg"), HasSubstr("2 threads"));
}

TEST_F(BenchCommand, TimesWhatTheUserChoosesAndSaysWhenAndWhere) {
  const auto json = nlohmann::json::parse(
      shell("nqueens bench --only count-backtrack,list --sizes 23,10 --repeats 2 "
            "--threads 1 --backend cpu --json")
          .out);
  std::string rows;
  for (const auto& row : json["measurements"]) {
    rows += row["work"].dump() + row["size"].dump() + (row["sampled"] ? "~" : "");
    EXPECT_EQ(row["run_seconds"].size(), 2U);
    EXPECT_TRUE(row.contains("joules"));
  }
  EXPECT_EQ(rows, R"("count-backtrack"10"count-backtrack"23~"list"10)");
  EXPECT_NEAR(json["measurements"][1]["items"].get<double>() / 24233937684440, 1, 0.05);
  EXPECT_EQ(json["cpu"]["threads"], cpu_info().threads);
  EXPECT_EQ(json["threads"], 1);
  EXPECT_THAT(json["date"].get<std::string>(), ::testing::MatchesRegex("20..-..-..T..:..:..Z"));
  EXPECT_EQ(json["host"].get<std::string>() + '\n', shell("uname -n").out);
  EXPECT_EQ(json["os"].get<std::string>() + '\n', shell("uname -srm").out);
  EXPECT_EQ(json["commit"], build_info().revision);
  EXPECT_GT(json["memory_bytes"], 1e8);
}

TEST_F(BenchCommand, TakesTheSimdTargetThatTheUserChooses) {
  const auto json = nlohmann::json::parse(
      shell("nqueens bench --only count-backtrack --sizes 10 --simd portable --backend cpu --json")
          .out);
  EXPECT_EQ(json["cpu"]["simd"], "portable");
  EXPECT_EQ(json["complete"], true);
}

TEST_F(BenchCommand, DrawsScalingAndRedrawsItAndLeavesNoOldFigure) {
  const std::string bench = "nqueens bench --repeats 1 --backend cpu --out out --only ";
  EXPECT_THAT(shell(here(bench + "count-colour --sizes 12 --scaling --threads 5")).out,
              ::testing::ContainsRegex("one thread +1 [^\n]* 100%.*2 threads +2 .*4 threads +4 .*"
                                       "all threads +5 "));
  const std::string script = contents("out/plots/efficiency.gp");
  EXPECT_THAT(shell(here("nqueens plot out --out again")).out, HasSubstr("efficiency.png"));
  EXPECT_EQ(contents("again/plots/efficiency.gp"), script);
  EXPECT_THAT(shell(here(bench + "verify --sizes 1,000")).out, HasSubstr(" 1k "));
  EXPECT_FALSE(std::filesystem::exists(folder / "out/plots/efficiency.png"));
}

TEST_F(BenchCommand, RefusesWhatItCannotTime) {
  expect_failure("nqueens bench --only count-join", 2, {"'count-join'", "count-colour"});
  expect_failure("nqueens bench --only count-colour --sizes 33", 2, {"4 to 32", "not 33"});
  expect_failure("nqueens bench --only count-toroidal --sizes 9", 2, {"that has solutions"});
  expect_failure("nqueens bench --only list --sizes 8,21", 2, {"size of 21"});
  expect_failure("nqueens bench --sizes 8,,9", 2, {"--sizes"});
  expect_failure("nqueens bench --repeats 0", 2, {"1 to 100"});
  expect_failure("nqueens bench --simd mmx", 2, {"'mmx'", "portable"});
}

TEST_F(BenchCommand, AStoppedBenchIsMarkedIncomplete) {
  const Outcome outcome = shell("nqueens bench --backend cpu --time-limit 0.2 --json");
  EXPECT_EQ(outcome.exit_code, 3);
  EXPECT_EQ(nlohmann::json::parse(outcome.out)["complete"], false);
}

TEST_F(BenchCommand, FailsBeforeTimingAnything) {
  save("file", "");
  expect_failure(here("nqueens bench --out file/folder"), 4, {"file/folder"});
  expect_failure("nqueens bench --compare a b --quick", 2, {"times nothing"});
  expect_failure("CUDA_VISIBLE_DEVICES= nqueens bench --backend cuda", 4, {"cannot run on a GPU"});
}

TEST(SelftestCommand, PassesEveryEngineAndSaysWhyNoGpuWasTested) {
  const Outcome outcome = shell("CUDA_VISIBLE_DEVICES= nqueens selftest");
  EXPECT_EQ(outcome.exit_code, 0);
  for (const EngineInfo& info : all_engines())
    EXPECT_THAT(outcome.out, HasSubstr("ok      CPU: " + std::string(info.name)));
  EXPECT_THAT(outcome.out, HasSubstr("No GPU: "));
}

TEST(Versus, TimesBothSidesAndComparesTheirAnswers) {
  const std::string versus = "NQUEENS=nqueens '" NQUEENS_SOURCE "/bench/versus' --runs 2 ";
  const Outcome outcome = shell(versus + "--same-answer 'echo found 92.' count 8");
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, ::testing::MatchesRegex("theirs .* s .*ours .* s .*ratio .*"));
  expect_failure(versus + "--same-answer 'echo 920' count 8", 1, {"ours printed 92"});
  expect_failure(versus + "'exit 7' count 8", 4, {"theirs ended with status 7"});
  expect_failure(versus + "true", 2, {"--help"});
}

}  // namespace
}  // namespace nqueens::testing
