// Files in the forms that other programs write, through the program itself.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "host/io/csv_table.hpp"
#include "host/support/files.hpp"
#include "tests/helpers/program.hpp"

namespace nqueens {
namespace {

using testing::expect_failure;
using testing::shell;

TEST(RealFiles, GetTheAnswersThatAreListedForThem) {
  const std::string folder = NQUEENS_TEST_DATA "/inputs/";
  const CsvTable answers(read_file(folder + "answers.csv", 1 << 20), "answers.csv", "file");
  ASSERT_EQ(answers.rows().size(), 48U);
  for (const CsvTable::Row& row : answers.rows()) {
    const auto cell = [&](std::string_view column) {
      return row.get(column,
                     [](const std::string&, std::string_view text) { return std::string(text); });
    };
    SCOPED_TRACE(cell("file"));
    const testing::Outcome outcome =
        shell(fmt::format("nqueens {} '{}{}'", cell("command"), folder, cell("file")));
    if (outcome.exit_code == 2 && cell("may_refuse") == "yes") {
      EXPECT_THAT(outcome.err, ::testing::HasSubstr("line "));
      continue;
    }
    EXPECT_EQ(outcome.exit_code, row.count("exit")) << outcome.err;
    EXPECT_EQ(outcome.out.substr(0, outcome.out.find_first_of(";\n")), cell("first_word"));
  }
}

TEST(RealFiles, ADoubtIsNamedWithTheFlagsThatSettleIt) {
  const std::string numbered = R"(printf '1 2 4 1 3\n2 3 1 4 2\n' | nqueens verify - )";
  expect_failure(numbered, 2, {"--index or --no-index"});
  EXPECT_EQ(shell(numbered + "--index").out, "valid\n");
  EXPECT_EQ(shell(numbered + "--no-index").exit_code, 1);

  const std::string headed = R"(printf '0,1,2,3\n1,3,0,2\n' | nqueens verify - )";
  expect_failure(headed, 2, {"--header or --no-header"});
  EXPECT_EQ(shell(headed + "--header").out, "valid\n");
  EXPECT_EQ(shell(headed + "--no-header").exit_code, 1);

  const std::string oblong = "nqueens solve 6x7 --format grid | nqueens verify - ";
  expect_failure(oblong, 2, {"a row may be missing", "--board 6x7"});
  EXPECT_EQ(shell(oblong + "--board 6x7").out, "valid\n");
  EXPECT_EQ(shell("nqueens list 6x7 --format grid | nqueens verify -").out, "valid\n");
}

}  // namespace
}  // namespace nqueens
