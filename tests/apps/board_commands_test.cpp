// solve, list, verify and trace as a user runs them.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "tests/helpers/folder.hpp"
#include "tests/helpers/program.hpp"

namespace nqueens::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;
using BoardCommands = InFolder;

TEST_F(BoardCommands, CountTakesShapesQueensAndFiles) {
  save("nauck", "letting n = 8\nletting init = [[3, 1], [4, 3]]");
  EXPECT_EQ(shell("nqueens count 6x10; nqueens count 8 --queens 5; nqueens count 8 --queens 9").out,
            "7552\n46736\n0\n");
  const Outcome outcome = shell(here("nqueens count --board nauck"));
  EXPECT_EQ(outcome.out, "2\n");
  EXPECT_THAT(outcome.err, HasSubstr("as Essence': 8x8, with 2 fixed and 0 blocked"));
  const json result = json::parse(shell("nqueens count 3x5 --queens 2 --json").out);
  EXPECT_EQ(json({result["rows"], result["columns"], result["queens"]}), json({3, 5, 2}));
  expect_failure("nqueens count 9x33", 2, {"'9x33'", "1 to 32"});
  expect_failure(here("nqueens count nauck"), 2, {"after --board"});
  expect_failure(here("nqueens count 9 --board nauck"), 2, {"8x8, not '9'"});
  expect_failure(here("truncate -s 300M big && nqueens count --board big"), 2, {"256 MiB"});
}

TEST_F(BoardCommands, SolvePrintsEachFormat) {
  EXPECT_EQ(shell("nqueens solve 4").out, "1 3 0 2\n");
  EXPECT_EQ(shell("nqueens solve 4x3 --queens 2 --one-based").out, "- - 1 3\n");
  EXPECT_EQ(shell("nqueens solve 2x3 --format grid").out, "Q . .\n. . Q\n");
  EXPECT_THAT(shell("script -qec 'nqueens solve 4' /dev/null").out, StartsWith(". Q . .\r\n"));
  EXPECT_THAT(shell("nqueens solve 4 --format svg").out, StartsWith("<svg "));
  EXPECT_EQ(json::parse(shell("nqueens solve 3x2 --json").out)["solution"],
            json::parse("[0, null, 1]"));
  EXPECT_EQ(shell("nqueens evolve 9 --format grid | nqueens verify -").out, "valid\n");
}

TEST_F(BoardCommands, SolveKeepsImpossibleAndGaveUpApart) {
  expect_failure("nqueens solve 3 --method local", 1, {"N=3 has no solution"});
  expect_failure("nqueens solve 300 --method backtrack --time-limit 0.1", 3, {"stopped"});
  EXPECT_EQ(json::parse(shell("nqueens solve 2 --json").out)["solved"], false);
  expect_failure("nqueens solve 1000000001", 2, {"1 to 1000000000"});
  expect_failure("nqueens solve 1e5 --format svg", 2, {"10000", "list"});
  expect_failure("nqueens solve 8 --json --format grid", 2, {"both"});
}

TEST_F(BoardCommands, VerifyReadsWhateverSolveAndListPrint) {
  save("board", "..#..\nQ....\n.....\n#....\n");
  for (const std::string format :
       {"list", "grid", "json", "list --one-based", "json --one-based"}) {
    for (const std::string board :
         {"1", "6", "2x5", "5x3", "4 --queens 1", "2 --queens 1", "board", "board --queens 3"}) {
      for (const char* command : {"solve", "list"}) {
        const std::string line =
            fmt::format("nqueens {} --board {} --format {}", command, board, format);
        const char* base = format.ends_with("one-based") ? " --one-based" : "";
        const Outcome outcome =
            shell(here(fmt::format("{} | nqueens verify - --board {}{}", line, board, base)));
        EXPECT_EQ(outcome.out, "valid\n") << line << outcome.err;
      }
    }
  }
  EXPECT_THAT(shell("nqueens list 10 | nqueens verify -").err,
              HasSubstr("list, 0-based: 724 placements"));
  EXPECT_EQ(shell("nqueens solve 300000 --method local | nqueens verify -").out, "valid\n");
}

TEST_F(BoardCommands, VerifyNamesTheFaults) {
  save("answers", "2 4 1 3\n\n1 2 4 4\n");
  const Outcome outcome = shell(here("nqueens verify answers"));
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.out, AllOf(StartsWith("invalid"), HasSubstr("placement 2, line 3"),
                                 HasSubstr("(1, 1) and (2, 2) share a falling diagonal"),
                                 HasSubstr("(3, 4) and (4, 4) share a column")));
  EXPECT_EQ(
      json::parse(shell(here("nqueens verify answers --json")).out)["faults"][0]["attacks"].size(),
      4U);
  EXPECT_THAT(shell(here("nqueens verify answers --format svg")).out, HasSubstr("conflict"));
  expect_failure(here("nqueens verify answers --board 5"), 2, {"line 1", "5x5"});
  expect_failure("nqueens verify /nowhere", 2, {"cannot read"});
}

TEST_F(BoardCommands, ListStreams) {
  EXPECT_EQ(shell("nqueens list 4; nqueens list 3; nqueens list 5 --unique --limit 1").out,
            "1 3 0 2\n2 0 3 1\n0 2 4 1 3\n");
  EXPECT_EQ(json::parse(shell("nqueens list 6 --json").out)["solutions"].size(), 4U);
  expect_failure("nqueens list 12 >/dev/full", 4, {"No space left"});
  expect_failure("nqueens list 12 --format svg", 2, {"--limit 1000"});
  EXPECT_EQ(shell("nqueens list 20 --time-limit 0.1 >/dev/null").exit_code, 3);
  for (const std::string endless : {"list 20", "trace 20", "solve 1e7"}) {
    EXPECT_EQ(shell("{ nqueens " + endless + " -q; echo $? >&2; } | head -c 1").err, "0\n");
  }
}

TEST_F(BoardCommands, TraceTellsEachStep) {
  EXPECT_THAT(
      shell("nqueens trace 4").out,
      AllOf(StartsWith("try (0, 0): safe, so place a queen\n  try (1, 0): rejected, it shares a "
                       "column with (0, 0)\n"),
            HasSubstr("  retreat: take back (1, 2)\n"), HasSubstr("solution 2: 2 0 3 1\n")));
  EXPECT_EQ(json::parse(shell("nqueens trace 1 --json").out)["steps"].size(), 3U);
  EXPECT_THAT(shell("nqueens trace 8 --summary").out,
              AllOf(HasSubstr("178,462,987,637,760"), HasSubstr("2,057  nodes")));
  const json summary = json::parse(shell("nqueens trace 4 --summary --json").out);
  EXPECT_EQ(json({summary["nodes_per_level"], summary["nodes"], summary["solutions"]}),
            json::parse(R"([[1, 4, 6, 4, 2], 17, "2"])"));
  expect_failure("nqueens trace 12 --format svg", 2, {"--depth"});
  expect_failure("program=$(command -v nqueens); PATH=/nowhere $program trace 4 --format svg", 4,
                 {"graphviz"});
}

TEST_F(BoardCommands, TraceShowsTheBoardAfterEachStep) {
  EXPECT_THAT(
      shell("nqueens trace 4 --first --format grid").out,
      AllOf(StartsWith("try (0, 0): safe, so place a queen\nQ . . .\n. . . .\n. . . .\n. . . .\n\n"
                       "try (1, 0): rejected, it shares a column with (0, 0)\nQ . . .\nx . . .\n. "
                       ". . .\n. . . .\n\n"),
            HasSubstr("take back (1, 2)\nQ . . .\n. . . .\n"),
            ::testing::EndsWith("solution 1: 1 3 0 2\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n")));
  EXPECT_THAT(shell("nqueens trace 3 --depth 1 --one-based --format grid").out,
              HasSubstr("try (1, 3): safe, so place a queen\n. . Q\n. . .\n. . .\n"));
  expect_failure("nqueens trace 4 --summary --format grid", 2, {"--summary"});
}

TEST_F(BoardCommands, TraceCanLeaveOutTheRejectedSquares) {
  EXPECT_EQ(shell("nqueens trace 6 --no-pruned").out,
            shell("nqueens trace 6 | grep -v rejected").out);
  for (const std::string format : {"grid", "json", "dot", "svg"}) {
    const std::string out = shell("nqueens trace 4 --no-pruned --format " + format).out;
    EXPECT_THAT(out, AllOf(::testing::ContainsRegex("3, ?2"),
                           ::testing::Not(::testing::ContainsRegex("rejected|pruned"))));
  }
  // An edge leads to every node but the root, and the tree of N=8 has 2,057.
  EXPECT_EQ(shell("nqueens trace 8 --no-pruned --format dot | grep -c -e '->'").out, "2056\n");
  expect_failure("nqueens trace 4 --summary --no-pruned", 2, {"--no-pruned"});
}

}  // namespace
}  // namespace nqueens::testing
