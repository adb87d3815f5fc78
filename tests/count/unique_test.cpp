#include "host/count/unique.hpp"

#include <gtest/gtest.h>

#include "tests/helpers/published.hpp"

namespace nqueens {
namespace {

TEST(Unique, CountsWhatAHalfTurnLeavesUnchanged) {
  for (int n = 1; n <= 19; ++n)
    EXPECT_EQ(count_unchanged_by(Rotation::half_turn, n), published::kHalfTurn[n]);
}

TEST(Unique, CountsWhatAQuarterTurnLeavesUnchanged) {
  for (int n = 1; n <= 32; ++n) {
    EXPECT_EQ(count_unchanged_by(Rotation::quarter_turn, n), published::kQuarterTurn[n]) << n;
  }
}

}  // namespace
}  // namespace nqueens
