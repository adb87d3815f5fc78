#include "host/engines/backtrack/units.hpp"

#include <gtest/gtest.h>

#include <set>

#include "host/engines/backtrack/cpu_count.hpp"
#include "host/engines/backtrack/crosses.hpp"
#include "host/engines/backtrack/prefixes.hpp"
#include "host/engines/backtrack/simd_search.hpp"
#include "tests/helpers/oracles.hpp"
#include "tests/helpers/published.hpp"

namespace nqueens::backtrack {
namespace {

using reference::Queens;

/// The board after a quarter turn or, with `mirror`, transposed.
Queens turned(const Queens& board, bool mirror) {
  const auto size = static_cast<int>(board.size());
  Queens image(size, reference::kEmpty);
  for (int row = 0; row < size; ++row) {
    if (board[row] != reference::kEmpty) image[board[row]] = mirror ? row : size - 1 - row;
  }
  return image;
}

std::set<Queens> orbit_of(Queens board) {
  std::set<Queens> orbit;
  for (int turn = 0; turn < 4; ++turn) {
    board = turned(board, false);
    orbit.insert({board, turned(board, true)});
  }
  return orbit;
}

TEST(Crosses, AreOneOfEachOrbitWeightedByItsSize) {
  for (int size = 4; size <= 13; ++size) {
    std::set<Queens> seen;
    for (const Cross& cross :
         distinct_crosses(Position(size), symmetries_of(Board::square(size)))) {
      const std::set<Queens> orbit =
          orbit_of(testing::queens_of(position_of(cross, Position(size))));
      ASSERT_EQ(orbit.size(), cross.orbit_size);
      for (const Queens& board : orbit) ASSERT_TRUE(seen.insert(board).second);
    }
    EXPECT_FALSE(seen.empty());
  }
}

TEST(Units, DivideTheSolutionsWhateverThePathLength) {
  for (int size = 1; size <= 9; ++size) {
    for (int halvings = 0; halvings <= 8; ++halvings) {
      const Units units(size, halvings);
      EXPECT_EQ(testing::count_by_reference(units, {0, units.size()}), published::kAll[size]);
      EXPECT_EQ(count_on_cpu(units, {0, units.size()}, 1), published::kAll[size]);
    }
  }
}

TEST(Units, SlicesOfAFullSizeUnitAddUpToIt) {
  SimdSearch search;
  for (const int size : {22, 27, 32}) {
    const Units units(size);
    const Unit unit = units[0].value();
    Uint128 sum = 0;
    for (std::uint64_t path = 0; path < 128; ++path) {
      if (const auto part = slice(unit.position, path, 7))
        sum += search.count(cheapest_shape(*part));
    }
    EXPECT_GT(sum, 0);
    EXPECT_EQ(unit.weight * sum, count_on_cpu(units, {0, 1}, cpu_depth(units)));
  }
}

TEST(Units, AnyRangeIsAFairSample) {
  const Units units(16);
  const std::uint64_t tenth = units.size() / 10;
  const auto expected = static_cast<double>(published::kAll[16]) / 10;
  for (std::uint64_t first = 0; first + tenth <= units.size(); first += tenth) {
    EXPECT_NEAR(static_cast<double>(count_on_cpu(units, {first, tenth}, 1)), expected,
                expected / 10);
  }
}

TEST(Units, AreFewEnoughForAJsonNumber) { EXPECT_LT(Units(32).size(), std::uint64_t{1} << 53); }

TEST(Prefixes, LeaveTheRowsBeyondTheirDepth) {
  const Units units(12);
  for (int depth = 4; depth <= 12; ++depth) {
    PrefixStream prefixes(units, {0, units.size()}, depth);
    int made = 0;
    for (; const auto prefix = prefixes.next(); ++made) ASSERT_EQ(prefix->shape.rows, 12 - depth);
    EXPECT_GT(made, 0);
  }
}

TEST(Prefixes, StartFromTheTightestSide) {
  Position position(8);
  position.close({Axis::columns, 7}, 0b0111'1110);
  EXPECT_EQ(cheapest_shape(position).open[0], 0b1000'0001U);
}

}  // namespace
}  // namespace nqueens::backtrack
