// Toroidal boards, superqueens, semiqueens, and the other games that the backtrack engine plays.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <span>

#include "host/board/board_text.hpp"
#include "host/board/rules.hpp"
#include "host/count/burnside.hpp"
#include "host/engines/backtrack/cpu_count.hpp"
#include "host/engines/backtrack/recount.hpp"
#include "host/engines/count_options.hpp"
#include "host/support/simd.hpp"
#include "nqueens/nqueens.hpp"
#include "tests/helpers/boards.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/engines.hpp"
#include "tests/helpers/oracles.hpp"

namespace nqueens {
namespace {

Board empty_under(RuleSet rules, int size) { return {size, size, {}, {}, {}, rules}; }

TEST(OtherRules, GiveThePublishedCountsOnEverySimdTarget) {
  using Counts = std::span<const std::uint64_t>;
  for (const SimdTarget& target : runnable_simd_targets()) {
    const ForcedSimdTarget forced(target);
    for (const auto& [rules, counts] :
         {std::pair{RuleSet::toroidal, Counts(published::kToroidal)},
          {RuleSet::superqueen, Counts(published::kSuperqueen).first(15)},
          {RuleSet::semiqueen, Counts(published::kSemiqueen).first(12)},
          {RuleSet::toroidal_semiqueen, Counts(published::kToroidalSemiqueen).first(16)}}) {
      for (int n = 1; n < std::ssize(counts) && n < 19; ++n)
        EXPECT_EQ(count(empty_under(rules, n)).total, counts[n])
            << to_string(rules) << n << target.name;
    }
    EXPECT_EQ(count(19, {.symmetry = Rotation::half_turn}).total, published::kHalfTurn[19]);
    EXPECT_EQ(count(Board{40, 40, 3}).total, 528'070'800);  // A047659
  }
}

TEST(OtherRules, GiveThePublishedClasses) {
  EXPECT_EQ(count(empty_under(RuleSet::superqueen, 16), {.unique = true}).unique,
            published::kSuperqueenUnique[16]);
  EXPECT_EQ(count(empty_under(RuleSet::toroidal, 19), {.unique = true}).unique, 354);  // A053994
  EXPECT_EQ(count(empty_under(RuleSet::toroidal_semiqueen, 17)).total,
            published::kToroidalSemiqueen[17]);
}

std::vector<testing::Columns> listed_under(const Board& board, bool unique) {
  std::vector<testing::Columns> all;
  list(board,
       [&](std::span<const int> columns) { all.emplace_back(columns.begin(), columns.end()); },
       {.unique = unique});
  return all;
}

void expect_as_brute_force(const Board& board) {
  SCOPED_TRACE(to_text(board));
  const std::vector<testing::Columns> all = testing::brute_force_solutions(board);
  const std::vector<testing::Columns> classes = testing::brute_force_classes(board);
  for (const Engine engine : testing::engines_taking(board))
    EXPECT_EQ(count(board, {.engine = engine}).total, all.size());
  EXPECT_EQ(count(board, {.unique = true}).unique, classes.size());
  EXPECT_EQ(listed_under(board, false), all);
  EXPECT_EQ(listed_under(board, true), classes);
  for (const SolveMethod method : {SolveMethod::backtrack, SolveMethod::local}) {
    const SolveResult found = solve(board, {.method = method});
    EXPECT_EQ(found.outcome == SolveOutcome::impossible, all.empty());
    EXPECT_TRUE(all.empty() ||
                std::ranges::binary_search(all, testing::columns_of(found.placement)));
  }
  EXPECT_EQ(board_from_text(to_text(checked(board))), checked(board));
}

TEST(OtherRules, AgreeWithBruteForceOnRandomBoards) {
  for (const RuleSet rules : selectable_rules()) {
    for (const Board& board : testing::random_boards(rules == RuleSet::queen ? 0 : 120, 3, rules))
      expect_as_brute_force(board);
  }
}

TEST(OtherRules, AreVerifiedAsBruteForceWould) {
  std::mt19937 random(1);
  for (const RuleSet rules : selectable_rules()) {
    for (int trial = 0; trial < 500; ++trial) {
      const int size = 2 + (trial % 7);
      const auto any = [&] {
        return Square{static_cast<int>(random() % size), static_cast<int>(random() % size)};
      };
      const Board board{size, size, 2, {}, {}, rules};
      const std::vector pair{any(), any()};
      EXPECT_EQ(verify(board, pair).valid(), !testing::attack(board, pair[0], pair[1]));
    }
  }
}

/// Compares the first units of a board that is too large to count whole with the audit's search.
void expect_units_as_recounted(const Board& board, UnitRange range) {
  const backtrack::Units units(board);
  const CountOptions options;
  const Uint128 expected =
      backtrack::make_recount(board, range, options, 1)->cpu_counter(1)({0, range.size}, {});
  EXPECT_GT(expected, 0);
  EXPECT_EQ(count_on_cpu(units, range, cpu_depth(units)), expected) << describe(board);
}

TEST(OtherRules, TakeWideBoards) {
  for (const RuleSet rules : {RuleSet::toroidal, RuleSet::toroidal_semiqueen}) {
    for (const int size : {31, 35, 37}) {
      const Board board = testing::sparse_board(size, rules, 1);
      const Uint128 expected = count(board, {.engine = Engine::constraint}).total;
      EXPECT_GT(expected, 0);
      EXPECT_EQ(count(board, {.engine = Engine::backtrack}).total, expected) << describe(board);
    }
  }
  for (const Board& board :
       {Board{64, 64, 2}, Board{33, 9, 3}, Board{50, 37, 3, {{40, 36}}, {{0, 0}}}})
    EXPECT_EQ(count(board, {.engine = Engine::backtrack}).total,
              count(board, {.engine = Engine::constraint}).total);
  expect_units_as_recounted(validated(Board::square(33), {.symmetry = Rotation::half_turn}),
                            {0, 2});
}

TEST(OtherRules, AreRecountedByAnAudit) {
  for (const RuleSet rules : selectable_rules()) {
    const Board board = checked(empty_under(rules, 11));
    expect_units_as_recounted(board, {0, backtrack::Units(board).size()});
  }
}

TEST(OtherRules, RefuteImpossibleTotals) {
  // A toroidal total that is wrong by a multiple of N, as one from the engine would be.
  EXPECT_TRUE(check_total(checked(empty_under(RuleSet::toroidal, 25)), 1'957'725'000, {}).is_sound);
  EXPECT_FALSE(
      check_total(checked(empty_under(RuleSet::toroidal, 25)), 1'957'725'100, {}).is_sound);
  EXPECT_FALSE(
      check_total(checked(empty_under(RuleSet::semiqueen, 12)), published::kSemiqueen[12] + 1, {})
          .is_sound);
  EXPECT_FALSE(
      check_total(checked(empty_under(RuleSet::superqueen, 16)), published::kSuperqueen[16] + 2, {})
          .is_sound);
}

TEST(OtherRules, AreSolvedOnLargeBoards) {
  for (const RuleSet rules : selectable_rules())
    EXPECT_EQ(solve(empty_under(rules, 100'001)).outcome, SolveOutcome::solved);
  EXPECT_EQ(solve(empty_under(RuleSet::toroidal, 99'999)).outcome, SolveOutcome::impossible);
}

TEST(QuarterTurns, ReachPastN32) {
  EXPECT_EQ(count(44, {.symmetry = Rotation::quarter_turn}).total, 1'261'588'480);  // A033148
  EXPECT_EQ(count(63, {.symmetry = Rotation::quarter_turn}).total, 0);
}

}  // namespace
}  // namespace nqueens
