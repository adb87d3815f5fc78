#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "host/board/rules.hpp"
#include "host/count/burnside.hpp"
#include "tests/helpers/boards.hpp"
#include "tests/helpers/counts.hpp"

namespace nqueens {
namespace {

bool is_unchanged(const testing::Columns& columns, const Board& board, Rotation rotation) {
  for (int row = 0; row < board.rows; ++row) {
    if (columns[row] == kNoQueen) continue;
    const Square image = rotation == Rotation::half_turn
                             ? Square{board.rows - 1 - row, board.columns - 1 - columns[row]}
                             : Square{columns[row], board.rows - 1 - row};
    if (columns[image.row] != image.column) return false;
  }
  return true;
}

TEST(Symmetry, GivesThePublishedCountsOfEachTurn) {
  for (int n = 1; n <= 19; ++n)
    EXPECT_EQ(count(n, {.symmetry = Rotation::half_turn}).total, published::kHalfTurn[n]) << n;
  for (int n = 1; n <= 32; ++n) {
    const CountResult result = count(n, {.symmetry = Rotation::quarter_turn});
    EXPECT_TRUE(result.complete);
    EXPECT_EQ(result.total, published::kQuarterTurn[n]) << n;
  }
}

TEST(Symmetry, AgreesWithBruteForceOnAnyBoard) {
  for (const Board& board : testing::random_boards(400, 2)) {
    SCOPED_TRACE(testing::drawn(board));
    for (const Rotation rotation : {Rotation::half_turn, Rotation::quarter_turn}) {
      if (rotation == Rotation::quarter_turn && board.rows != board.columns) continue;
      const auto unchanged = [&](const testing::Columns& each) {
        return is_unchanged(each, board, rotation);
      };
      const CountResult result = count(board, {.unique = true, .symmetry = rotation});
      ASSERT_EQ(result.total,
                std::ranges::count_if(testing::brute_force_solutions(board), unchanged));
      ASSERT_EQ(result.unique,
                std::ranges::count_if(testing::brute_force_classes(board), unchanged));
    }
  }
}

TEST(Symmetry, RefutesEveryTotalThatItCan) {
  const auto accepted_errors = [](const Board& board, Uint128 total) {
    std::set<int> errors;
    for (int error = 0; error <= 8; ++error) {
      const TotalCheck check = check_total(checked(board), total + error, {});
      EXPECT_EQ(check.is_sound, check.why_impossible.empty());
      if (check.is_sound) errors.insert(error);
    }
    return errors;
  };
  for (const int n : {4, 5, 8, 13, 20}) {
    EXPECT_EQ(accepted_errors(Board::square(n), published::kAll[n]), (std::set{0, 8})) << n;
  }
  EXPECT_EQ(accepted_errors(Board::square(21), published::kAll[21]), (std::set{0, 4, 8}));
  EXPECT_EQ(accepted_errors({6, 12}, published::kTwelveColumns[6]), (std::set{0, 4, 8}));
  EXPECT_EQ(accepted_errors({3, 100}, count({3, 100}).total), (std::set{0, 2, 4, 6, 8}));
  EXPECT_THAT(check_total(checked(Board::square(12)), 0, {}).why_impossible,
              ::testing::HasSubstr("give 80 solutions"));
}

TEST(Symmetry, ALateStopInterruptsOnlyALongSearch) {
  const std::stop_source stopped;
  stopped.request_stop();
  CountOptions options{.control = {.stop = stopped.get_token()}};
  const Board large = checked(Board::square(27));
  constexpr std::uint64_t kLargeTotal = 234'907'967'154'122'528;  // OEIS A000170.
  EXPECT_TRUE(check_total(large, kLargeTotal, options).is_sound);
  options.unique = true;
  EXPECT_EQ(check_total(checked(Board::square(8)), 92, options).unique, 12);
  EXPECT_FALSE(check_total(large, kLargeTotal, options).is_sound);
}

}  // namespace
}  // namespace nqueens
