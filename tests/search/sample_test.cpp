#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

#include "nqueens/nqueens.hpp"
#include "tests/helpers/boards.hpp"
#include "tests/helpers/counts.hpp"

namespace nqueens {
namespace {

std::map<testing::Columns, int> times_drawn(const Board& board, const SampleResult& result) {
  std::map<testing::Columns, int> times;
  for (auto first = result.columns.begin(); first != result.columns.end(); first += board.rows)
    ++times[{first, first + board.rows}];
  return times;
}

/// The chi-squared statistic, in standard deviations from its mean.
double unevenness(const Board& board, int each, std::uint64_t seed) {
  const auto solutions = static_cast<std::uint64_t>(count(board).total);
  const SampleResult result = sample(board, {solutions * each, seed});
  EXPECT_TRUE(result.exact);
  const auto times = times_drawn(board, result);
  EXPECT_EQ(times.size(), solutions);
  double statistic = 0;
  for (const auto& [columns, drawn] : times) statistic += std::pow(drawn - each, 2) / each;
  const auto freedom = static_cast<double>(solutions - 1);
  return (statistic - freedom) / std::sqrt(2 * freedom);
}

TEST(Sample, PassesAChiSquaredTest) {
  for (const Board& board : {Board::square(8), Board::square(10), Board{9, 5}, Board{6, 6, 3},
                             Board{11, 11, 11, {{2, 3}}, {{0, 0}, {4, 7}}}}) {
    EXPECT_NEAR(unevenness(board, 40, 1), 0, 4) << testing::drawn(board);
  }
}

TEST(Sample, IsUniformWhenItDrawsOneAtATime) {
  const Board board = Board::square(7);
  std::map<testing::Columns, int> times;
  for (std::uint64_t seed = 0; seed < 800; ++seed)
    ++times[sample(board, {1, seed, {}, {Backend::cpu, 1}}).columns];
  ASSERT_EQ(times.size(), 40);
  double statistic = 0;
  for (const auto& [columns, drawn] : times) statistic += std::pow(drawn - 20, 2) / 20;
  EXPECT_LT(statistic, 72);  // The 99.9th percentile for 39 degrees of freedom.
}

TEST(Sample, DrawsOnlySolutionsOrProvesThatThereIsNone) {
  for (const Board& board : testing::random_boards(200, 9)) {
    const std::vector<testing::Columns> all = testing::brute_force_solutions(board);
    const SampleResult result = sample(board, {5, 1});
    EXPECT_EQ(result.outcome, all.empty() ? SampleOutcome::impossible : SampleOutcome::sampled)
        << testing::drawn(board);
    for (const auto& [columns, drawn] : times_drawn(board, result))
      EXPECT_TRUE(std::ranges::binary_search(all, columns));
  }
}

TEST(Sample, OfALargeBoardIsResampledAndTheSameOnAnyThreads) {
  for (const Board& board : {Board::square(18), Board::square(40), Board{60, 45, 30, {{0, 0}}}}) {
    const SampleResult one = sample(board, {20, 3, {}, {Backend::cpu, 1}});
    EXPECT_EQ(one.columns, sample(board, {20, 3, {}, {Backend::cpu, 3}}).columns);
    EXPECT_EQ(times_drawn(board, one).size(), 20);
    EXPECT_EQ(one.exact, board.rows <= 20);
    EXPECT_EQ(one.effective_size > 80, !one.exact);
  }
}

TEST(Sample, RefusesWhatIsPastItsLimits) {
  EXPECT_THAT([] { return sample(Board::square(10'001)); },
              testing::throws_saying<InputError>("10000"));
  EXPECT_THAT([] { return sample(Board::square(8), {0}); },
              testing::throws_saying<InputError>("from 1"));
  EXPECT_THAT([] { return heatmap(Board::square(1001)); },
              testing::throws_saying<InputError>("1000"));
}

std::vector<std::uint64_t> tally_by_list(const Board& board) {
  std::vector<std::uint64_t> counts(std::size_t{1} * board.rows * board.columns);
  list(board, [&](std::span<const int> columns) {
    for (int row = 0; row < board.rows; ++row) {
      if (columns[row] != kNoQueen) ++counts[(row * board.columns) + columns[row]];
    }
  });
  return counts;
}

TEST(Heatmap, IsExactlyTheTallyOfTheList) {
  std::vector<Board> boards = testing::random_boards(200, 11);
  boards.insert(boards.end(),
                {Board::square(11), Board::square(12), {13, 9, 9, {{1, 1}}}, {3, 40, 3, {{0, 5}}}});
  for (const Board& board : boards) {
    const HeatmapResult map = heatmap(board, {HeatmapMethod::exact});
    EXPECT_EQ(map.counts, tally_by_list(board)) << testing::drawn(board);
    EXPECT_EQ(map.solutions, count(board).total);
  }
}

TEST(Heatmap, AnEstimateIsWithinItsErrorsOfTheExactMap) {
  const Board board{14, 14, 14, {}, {{3, 5}}};
  const HeatmapResult exact = heatmap(board);
  const HeatmapResult estimated = heatmap(board, {HeatmapMethod::estimate, 1, 2});
  ASSERT_TRUE(exact.exact && estimated.complete && !estimated.exact);
  double squares = 0;
  for (std::size_t i = 0; i < exact.shares.size(); ++i) {
    if (exact.shares[i] > 0)
      squares += std::pow((estimated.shares[i] - exact.shares[i]) / estimated.errors[i], 2);
  }
  EXPECT_NEAR(squares / 195, 1, 0.6);
  EXPECT_EQ(estimated.shares[(3 * 14) + 5], 0);
}

}  // namespace
}  // namespace nqueens
