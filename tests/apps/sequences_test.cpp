// `count` over ranges, with --symmetry, and on narrow boards.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/helpers/program.hpp"

namespace nqueens::testing {
namespace {

TEST(Sequence, IsABFile) {
  EXPECT_EQ(shell("nqueens count 0..6").out, "0 1\n1 1\n2 0\n3 0\n4 2\n5 10\n6 4\n");
  EXPECT_EQ(shell("nqueens count 7..8 --unique --depth 8").out, "7 6\n8 12\n");
  EXPECT_EQ(shell("nqueens count 0..5 --symmetry quarter-turn").out,
            "0 1\n1 1\n2 0\n3 0\n4 2\n5 2\n");
  EXPECT_EQ(shell("nqueens count 4 --queens 0..5").out, "0 1\n1 16\n2 44\n3 24\n4 2\n5 0\n");
  EXPECT_EQ(shell("nqueens count 0..3 --queens 2").out, "0 0\n1 0\n2 0\n3 8\n");
  EXPECT_EQ(shell("nqueens count 2x32..33").out, "32 930\n33 992\n");
  EXPECT_EQ(shell("nqueens count 4..4 --json").out,
            R"({"terms":[{"rows":4,"columns":4,"queens":4,"count":"2"}],"complete":true})"
            "\n");
}

TEST(Sequence, AStopKeepsTheFinishedLines) {
  const Outcome outcome = shell("nqueens count 0..30 --backend cpu --time-limit 1");
  EXPECT_EQ(outcome.exit_code, 3);
  EXPECT_THAT(outcome.out, ::testing::StartsWith("0 1\n1 1\n"));
  EXPECT_EQ(shell("nqueens count 0..30 --backend cpu | head -n 1").out, "0 1\n");
}

TEST(Sequence, IsRefusedBeforeAnythingIsCounted) {
  expect_failure("nqueens count 0..33", 2, {"1 to 32", "'33'"});
  expect_failure("nqueens count 9x100", 2, {"1 to 32", "at most 8", "'9x100'"});
  for (const char* range : {"8..4", "..4", "4..", "1...4", "a..b"}) {
    expect_failure(std::string("nqueens count ") + range, 2, {"FIRST..LAST", range});
  }
  expect_failure("nqueens count 4..8x8..4 --queens 1..2", 2, {"FIRST..LAST"});
  expect_failure("nqueens count 4..8 --shard 1/2", 2, {"range"});
  expect_failure("nqueens count 4..9 --engine transfer", 2, {"at most 8"});
}

TEST(SymmetryFlag, SaysWhatItCannotDo) {
  expect_failure("nqueens count 8 --symmetry mirror", 2, {"half-turn or quarter-turn"});
  expect_failure("nqueens count 4x6 --symmetry quarter-turn", 2, {"square", "4x6"});
  expect_failure("nqueens count 8 --symmetry quarter-turn --shard 1/2", 2, {"leave out"});
  expect_failure("nqueens count 32 --symmetry half-turn --time-limit 0.2", 3, {"stopped"});
}

}  // namespace
}  // namespace nqueens::testing
