// The estimator. These run a fixed number of populations, so their results never depend on the
// clock.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "host/board/rules.hpp"
#include "host/smc/moments.hpp"
#include "host/smc/run.hpp"
#include "nqueens/nqueens.hpp"
#include "tests/helpers/boards.hpp"
#include "tests/helpers/counts.hpp"

namespace nqueens {
namespace {

smc::Moments run_populations(const smc::Plan& plan, std::uint64_t seed, std::uint64_t count) {
  smc::CpuPopulations populations(plan.guide());
  smc::Moments moments;
  for (std::uint64_t i = 0; i < count; ++i) moments.add(populations.run(seed, i));
  return moments;
}

TEST(Smc, ItsIntervalsHoldKnownCountsForNineSeedsInTen) {
  for (const int n : {14, 21}) {
    const smc::Plan plan(checked(Board::square(n)), {});
    const double truth = std::log(published::kAll.at(n));
    int held = 0;
    for (int seed = 0; seed < 100; ++seed) {
      const Interval log = smc::estimate_from(run_populations(plan, seed, 30), plan).log_count;
      held += log.low < truth && truth < log.high ? 1 : 0;
      EXPECT_LT(log.high - log.low, 0.8);
    }
    EXPECT_GE(held, 90) << "N=" << n;
  }
}

TEST(Smc, IsUnbiasedOnAnyBoard) {
  std::vector<Board> boards = testing::random_boards(150, 5);
  boards.insert(boards.end(), {{15, 15, 15, {{2, 3}}, {{0, 0}, {4, 7}, {9, 4}}},
                               {10, 16},
                               {16, 9, 5},
                               {12, 12, 9},
                               {3, 300}});
  for (const Board& board : boards) {
    const auto truth = static_cast<double>(count(board).total);
    const smc::Plan plan(checked(board), {});
    const smc::Moments moments =
        plan.is_impossible() ? smc::Moments() : run_populations(plan, 1, board.rows > 7 ? 200 : 20);
    ASSERT_EQ(moments.with_solutions > 0, truth > 0) << testing::drawn(board);
    if (truth == 0) continue;
    const smc::CountEstimate found = smc::estimate_from(moments, plan);
    EXPECT_NEAR(found.log_count.value, std::log(truth), (5 * found.standard_error) + 1e-9)
        << testing::drawn(board);
    EXPECT_LT(found.standard_error, 0.1) << testing::drawn(board);
  }
}

TEST(Smc, AgreesWithTheAsymptoticFormulaOnLargeBoards) {
  for (const int n : {100, 500}) {
    // Mejia (2026). Known counts lie about 0.3 / N below it.
    const double formula =
        std::lgamma(n + 1) - (0.944001 * n) + 0.940144;  // NOLINT(concurrency-mt-unsafe)
    const smc::Plan plan(checked(Board::square(n)), {});
    const smc::CountEstimate found = smc::estimate_from(run_populations(plan, 1, 5000), plan);
    EXPECT_NEAR(found.log_count.value, formula, 4 * found.standard_error);
    EXPECT_LT(found.standard_error, 0.25);
  }
}

TEST(Smc, ItsErrorFallsAsTheSquareRootOfItsWork) {
  const smc::Plan plan(checked(Board::square(24)), {});
  EXPECT_NEAR(run_populations(plan, 1, 100).relative_error() /
                  run_populations(plan, 2, 1600).relative_error(),
              4, 1);
}

TEST(Smc, ACountIsCheckedAgainstIt) {
  const auto errors_of = [](Uint128 count) {
    return check_by_estimate(Board::square(17), count, {.time_limit_seconds = 2})
        .value()
        .standard_errors;
  };
  EXPECT_LT(errors_of(published::kAll[17]), 6);
  EXPECT_GT(errors_of(Uint128{3} * published::kAll[17]), 6);
}

TEST(Smc, RefusesABoardPastItsLimit) {
  EXPECT_THAT([] { return estimate(10'001); }, testing::throws_saying<InputError>("10000"));
}

}  // namespace
}  // namespace nqueens
