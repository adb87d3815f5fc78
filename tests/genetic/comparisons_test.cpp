// The statistics that compare a sweep's cells. Reference values are from SciPy 1.17's
// `mannwhitneyu` and statsmodels' `multipletests`, each with its defaults.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <random>

#include "host/genetic/sweep/comparisons.hpp"
#include "host/genetic/sweep/rank_test.hpp"

namespace nqueens::sweeping {
namespace {

using Sample = std::vector<double>;

void expect_test(const Sample& one, const Sample& other, double p_value, double effect_size) {
  const RankTest test = mann_whitney(one, other, 1e9);
  EXPECT_NEAR(test.p_value / p_value, 1, 1e-12);
  EXPECT_NEAR(test.first_is_lower, effect_size, 1e-15);
  const RankTest reversed = mann_whitney(other, one, 1e9);
  EXPECT_EQ(reversed.p_value, test.p_value);
  EXPECT_NEAR(reversed.first_is_lower, 1 - effect_size, 1e-15);
}

TEST(RankTest, IsExactForSmallSamplesWithNoTie) {
  expect_test({1, 2, 3}, {4, 5, 6}, 0.1, 1);
  expect_test({3, 9, 14, 20, 22}, {5, 11, 25, 31, 40, 41, 57, 60, 61, 70, 88}, 0.019230769230769232,
              0.8727272727272727);
  expect_test({1, 4, 6, 9, 12, 15, 16, 30}, {2, 7, 13, 17, 18, 19, 21, 33}, 0.19487179487179485,
              0.703125);
}

TEST(RankTest, IsNormalForLargerSamplesOrTies) {
  expect_test({1, 4, 6, 9, 12, 15, 16, 30, 31}, {2, 7, 13, 17, 18, 19, 21, 33, 35},
              0.21637300805763748, 0.6790123456790123);
  expect_test({2, 2, 3, 5, 5, 8, INFINITY}, {3, 5, 9, 9, INFINITY, INFINITY, INFINITY, INFINITY},
              0.057701377652525344, 0.7946428571428571);
  expect_test({1, 2}, {1, 2}, 1, 0.5);
  expect_test({INFINITY, INFINITY}, {INFINITY}, 1, 0.5);
  Sample low(40);
  Sample high(50);
  std::iota(low.begin(), low.end(), 0);
  std::iota(high.begin(), high.end(), 25.5);
  expect_test(low, high, 3.776984835216379e-13, 0.9475);
}

TEST(RankTest, HolmsCorrectionKeepsTheOrder) {
  EXPECT_THAT(
      holm(Sample{0.04, 0.001, 0.03, 0.5, 0.012, 0.03, 0.9}),
      ::testing::Pointwise(::testing::DoubleEq(), Sample{0.15, 0.007, 0.15, 1, 0.072, 0.15, 1}));
}

/// A run of 10 generations at most. It failed if `generation` is later.
RunRecord run_solved_in(std::uint64_t generation, std::uint64_t population, int n = 8) {
  const RunSettings run{
      .operators = {},
      .n = n,
      .scale = {.population = population, .offspring = population, .generations = 10}};
  const std::uint64_t last = std::min<std::uint64_t>(generation, 10);
  return {.settings = run,
          .solved = generation == last,
          .generations = last,
          .evaluations = evaluations_by(run, last)};
}

TEST(Comparisons, AreWithinOneSizeAndTheSmallerBudget) {
  // The large population's solutions cost more than the small one was allowed, so they show
  // nothing.
  const std::vector runs{run_solved_in(99, 10), run_solved_in(99, 10), run_solved_in(1, 100),
                         run_solved_in(2, 100), run_solved_in(1, 10, 9)};
  const std::vector<CellComparison> pairs = compare_cells(rank_cells(runs), {});
  ASSERT_EQ(pairs.size(), 1U);
  EXPECT_EQ(pairs[0].effect_size, 0.5);
  EXPECT_EQ(pairs[0].p_value, 1);
}

TEST(ExpectedRunningTime, ChargesFailedRuns) {
  const std::vector runs{run_solved_in(1, 10), run_solved_in(4, 10), run_solved_in(99, 10)};
  EXPECT_EQ(summarise(runs).expected_evaluations.value, (20 + 50 + 110) / 2);
  EXPECT_TRUE(std::isinf(summarise(std::span(runs).last(1)).expected_evaluations.value));
}

TEST(ExpectedRunningTime, ItsIntervalHoldsTheTruth19TimesIn20) {
  // Each generation succeeds with one chance, so restarts change nothing: the mean is 100 / 0.1.
  std::mt19937 random(1);
  int held = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<RunRecord> runs(50);
    std::ranges::generate(
        runs, [&] { return run_solved_in(std::geometric_distribution(0.1)(random), 100); });
    const Interval interval = summarise(runs).expected_evaluations;
    held += interval.low < 1000 && 1000 < interval.high ? 1 : 0;
  }
  EXPECT_NEAR(held, 1900, 40);
}

}  // namespace
}  // namespace nqueens::sweeping
