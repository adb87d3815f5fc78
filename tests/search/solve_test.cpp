#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "host/search/solve/local_search.hpp"
#include "nqueens/nqueens.hpp"
#include "nqueens/verify.hpp"
#include "tests/helpers/boards.hpp"
#include "tests/helpers/counts.hpp"

namespace nqueens {
namespace {

using testing::Columns;
using testing::columns_of;
using testing::throws_saying;

void expect_solved(const Board& board, const SolveOptions& options) {
  const SolveResult result = solve(board, options);
  ASSERT_EQ(result.outcome, SolveOutcome::solved) << board.rows << 'x' << board.columns;
  EXPECT_TRUE(verify(board, result.placement).valid());
}

TEST(Solve, EveryMethodAgreesWithBruteForceOnRandomBoards) {
  for (const Board& board : testing::random_boards(500, 4)) {
    SCOPED_TRACE(testing::drawn(board));
    const std::vector<Columns> all = testing::brute_force_solutions(board);
    for (const SolveMethod method :
         {SolveMethod::backtrack, SolveMethod::local, SolveMethod::construct}) {
      if (method == SolveMethod::construct && board.fixed.size() + board.blocked.size() > 0)
        continue;
      const SolveResult result = solve(board, {.method = method});
      ASSERT_EQ(result.outcome, all.empty() ? SolveOutcome::impossible : SolveOutcome::solved);
      if (all.empty()) continue;
      ASSERT_THAT(all, ::testing::Contains(columns_of(result.placement)));
      ASSERT_TRUE(method != SolveMethod::backtrack || columns_of(result.placement) == all[0]);
    }
  }
}

TEST(Solve, BacktrackGivesThePublishedFirstSolutions) {
  for (int n = 1; std::cmp_less(n, published::kFirstSolutions.size()); ++n) {
    Columns first = columns_of(solve(Board::square(n)).placement);
    for (int& column : first) ++column;
    EXPECT_EQ(fmt::to_string(fmt::join(first, " ")), published::kFirstSolutions[n]);
  }
}

TEST(Solve, ConstructsEverySizeAndShape) {
  for (int n = 4; n <= 200; ++n) {
    for (const Board& board :
         {Board{n, n}, Board{n, 1 + (n / 3)}, Board{1 + (n / 3), n}, Board{n, n, n / 2}}) {
      expect_solved(board, {.method = SolveMethod::construct});
    }
  }
}

TEST(Solve, LocalSearchAloneSolvesEverySize) {
  for (int n = 4; n <= 300; ++n) {
    const Board board{n, n, n};
    LocalSearch search(board, n);
    int attempts = 1;
    while (!search.attempt([](int) { return true; })) ASSERT_LT(++attempts, 64) << n;
    EXPECT_TRUE(verify(board, search.take_solution()).valid());
  }
}

TEST(Solve, TheSeedAloneDecidesALocalSolution) {
  const auto solution = [](int n, std::uint64_t seed) {
    return columns_of(solve({n, n}, {.seed = seed}).placement);
  };
  EXPECT_EQ(solution(100'000, 1), solution(100'000, 1));
  EXPECT_NE(solution(100'000, 1), solution(100'000, 2));
  std::set<Columns> seen;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) seen.insert(solution(7, seed));
  EXPECT_EQ(seen.size(), published::kAll[7]);
}

TEST(Solve, LocalSearchWorksAroundFixedQueensOnLargeBoards) {
  constexpr int kSize = 50'000;
  const Placement known = solve({kSize, kSize}, {.seed = 9}).placement;
  Board board{kSize, kSize};
  for (int row = 0; row < kSize; row += 2) {
    board.fixed.push_back({row, known[row]});
    board.blocked.push_back({row + 1, known[row + 1]});
  }
  expect_solved(board, {.method = SolveMethod::local});
  expect_solved({kSize, 2 * kSize, kSize - 5, board.fixed}, {});
  expect_solved({kSize, 100}, {.method = SolveMethod::local});
}

TEST(Solve, AgreesWithTheBacktrackCountOnHeavilyBlockedBoards) {
  std::mt19937 random(5);  // NOLINT(bugprone-random-generator-seed)
  std::set<SolveOutcome> outcomes;
  for (int trial = 0; trial < 40; ++trial) {
    Board board{22, 22};
    for (int square = 0; square < 22 * 22; ++square) {
      if (random() % 100 < 71) board.blocked.push_back({square / 22, square % 22});
    }
    const Uint128 solutions = count(board, {.engine = Engine::backtrack}).total;
    EXPECT_EQ(count(board, {.engine = Engine::constraint}).total, solutions);
    const SolveOutcome outcome = solve(board).outcome;
    EXPECT_EQ(outcome, solutions > 0 ? SolveOutcome::solved : SolveOutcome::impossible);
    outcomes.insert(outcome);
  }
  EXPECT_EQ(outcomes.size(), 2U);
}

TEST(Solve, RunningOutOfTimeIsNoProof) {
  EXPECT_EQ(
      solve({200, 200}, {.method = SolveMethod::backtrack, .time_limit_seconds = 0.05}).outcome,
      SolveOutcome::stopped);
  // Too wide for the exhaustive search, which alone could show that this has no solution.
  Board wide{1, 20'000};
  for (int column = 0; column < wide.columns; ++column) wide.blocked.push_back({0, column});
  EXPECT_EQ(solve(wide, {.time_limit_seconds = 0.05}).outcome, SolveOutcome::stopped);
}

TEST(Solve, RefusesWhatAMethodCannotDo) {
  EXPECT_THAT([] { return solve({.fixed = {{0, 0}}}, {.method = SolveMethod::construct}); },
              throws_saying<InputError>("construct", "fixed"));
  EXPECT_THAT([] { return solve({10'001, 5}, {.method = SolveMethod::backtrack}); },
              throws_saying<InputError>("10000"));
  EXPECT_THAT([] { return solve({}, {.resources = {Backend::cuda}}); },
              throws_saying<InputError>("CPU only"));
}

TEST(SolveResult, NamesTheMethodAndTheSeedThatWereUsed) {
  EXPECT_EQ(solve(Board::square(3), {.method = SolveMethod::construct}).method,
            SolveMethod::backtrack);
  EXPECT_EQ(solve(Board::square(50), {.method = SolveMethod::local}).seed, 42U);
  EXPECT_FALSE(solve(Board::square(50)).seed);
}

TEST(SolveResult, OfLargeBoardsIsPlacedAndCheckedInBulk) {
  const Board board{17'000'000, 17'000'500, {}, {{5, 9}}};
  const Placement solution = solve(board, {.method = SolveMethod::local}).placement;
  EXPECT_EQ(solution[5], 9);
  const int last = board.rows - 1;
  const Placement corrupted(board.rows, board.columns,
                            [&](int row) { return solution[row == last ? 5 : row]; });
  EXPECT_THAT(verify(board, corrupted).attacks,
              ::testing::Contains(Attack{{5, 9}, {last, 9}, AttackLine::column}));
}

TEST(SolveResult, AHugeSolutionIsWithheldIfItsCheckIsStopped) {
  const std::stop_source stop;
  stop.request_stop();
  EXPECT_EQ(solve(Board::square(1'000'000), {.control = {.stop = stop.get_token()}}).outcome,
            SolveOutcome::stopped);
}

}  // namespace
}  // namespace nqueens
