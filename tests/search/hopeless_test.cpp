// Boards whose dead end lies at the bottom, where a row-by-row search would take years to find it.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <vector>

#include "host/board/matching.hpp"
#include "host/board/rules.hpp"
#include "host/engines/constraint/hopeless.hpp"
#include "host/engines/table.hpp"
#include "host/search/list/lookahead.hpp"
#include "nqueens/nqueens.hpp"
#include "tests/helpers/boards.hpp"

namespace nqueens {
namespace {

/// Only keeps a failure from hanging the tests.
constexpr double kPatienceSeconds = 60;

Board blocked_where(int n, const std::function<bool(int row, int column)>& is_blocked) {
  Board board = Board::square(n);
  for (int square = 0; square < n * n; ++square) {
    if (is_blocked(square / n, square % n)) board.blocked.push_back({square / n, square % n});
  }
  return board;
}

std::vector<Board> hopeless_boards() {
  Board attacked = blocked_where(32, [](int row, int column) { return row == 31 && column != 4; });
  attacked.fixed = {{27, 0}};
  return {blocked_where(32, [](int row, int) { return row == 31; }),
          blocked_where(32, [](int, int column) { return column == 31; }), attacked,
          // Sixteen rows have only fifteen columns.
          blocked_where(32, [](int row, int column) { return row >= 16 && column >= 15; }),
          // One colour has only 31 diagonals in one direction.
          blocked_where(32, [](int row, int column) { return (row + column) % 2 == 1; }),
          // The last two rows have a corner of four squares, which all attack each other.
          blocked_where(32, [](int row, int column) { return row >= 30 && column >= 2; }),
          blocked_where(500, [](int row, int column) { return row >= 470 && column >= 29; })};
}

TEST(Hopeless, BoardsAreAnsweredWithoutASearch) {
  for (const Board& board : hopeless_boards()) {
    SCOPED_TRACE(describe(board));
    const ListResult listed = list(board, [](auto) {}, {.time_limit_seconds = kPatienceSeconds});
    EXPECT_TRUE(listed.complete && listed.listed == 0);
    for (const SolveMethod method : {SolveMethod::automatic, SolveMethod::backtrack}) {
      EXPECT_EQ(solve(board, {.method = method, .time_limit_seconds = kPatienceSeconds}).outcome,
                SolveOutcome::impossible);
    }
    for (const EngineInfo& info : all_engines()) {
      if (!info.takes(board) || info.engine == Engine::reference) continue;
      CountOptions options{.engine = info.engine, .time_limit_seconds = kPatienceSeconds};
      options.unique = true;
      EXPECT_EQ(count(board, options).unique, Uint128{0}) << info.name;
    }
  }
}

TEST(Hopeless, IsSaidOfExactlyTheSmallBoardsThatHaveNoSolution) {
  int by_matching = 0;
  for (const Board& board : testing::random_boards(1000, 5)) {
    SCOPED_TRACE(testing::drawn(board));
    const bool has_none = testing::brute_force_solutions(board).empty();
    const bool lacks_lines = has_too_few_lines(checked(board));
    by_matching += lacks_lines ? 1 : 0;
    ASSERT_TRUE(has_none || !lacks_lines);
    ASSERT_EQ(constraint::is_hopeless(checked(board)), has_none && !is_empty(board));
  }
  EXPECT_GT(by_matching, 0);
}

TEST(Hopeless, IsNotSaidWhereOnlyALongChainOfSwapsMatchesTheRows) {
  // Row r has the columns 2r and 2r + 2, wrapped round, but the last has only column 0. The first
  // row takes that one, so the others must all move. The columns 2r + 2 are a solution.
  constexpr int kSide = 25;
  EXPECT_FALSE(has_too_few_lines(checked(blocked_where(kSide, [](int row, int column) {
    return column != 2 * (row + 1) % kSide && (row == kSide - 1 || column != 2 * row % kSide);
  }))));
}

TEST(Hopeless, PrefixesAreThoseThatBeginNoSolution) {
  using Verdict = listing::Lookahead::Verdict;
  for (const Board& board : {Board{7, 7}, Board{6, 6, 5, {{3, 1}}, {{5, 4}, {5, 5}}}}) {
    const Board whole = checked(board);
    const std::vector<testing::Columns> solutions = testing::brute_force_solutions(board);
    listing::Lookahead lookahead(whole);
    // The solutions of the top three rows alone are the prefixes that break no rule.
    for (const int queens : {2, 3}) {
      for (const testing::Columns& prefix :
           testing::brute_force_solutions({3, board.columns, queens})) {
        const auto is_attacked = [&](Square fixed) {
          return std::ranges::any_of(queens_of({prefix, board.columns}),
                                     [&](Square queen) { return testing::attack(queen, fixed); });
        };
        if (std::ranges::any_of(board.fixed, is_attacked)) continue;
        const bool begins_one = std::ranges::any_of(solutions, [&](const testing::Columns& each) {
          return std::equal(prefix.begin(), prefix.end(), each.begin());
        });
        EXPECT_EQ(lookahead.judge(prefix), begins_one ? Verdict::alive : Verdict::dead);
      }
    }
  }
}

TEST(Hopeless, PrefixesDoNotDelayTheFirstSolution) {
  // The first row's first square is in the only column that the last row has.
  const Board board =
      blocked_where(28, [](int row, int column) { return row == 27 && column > 0; });
  testing::Columns first;
  list(board, [&](auto each) { first.assign(each.begin(), each.end()); },
       {.limit = 1, .time_limit_seconds = kPatienceSeconds});
  EXPECT_EQ(first, testing::columns_of(solve(board, {.method = SolveMethod::backtrack}).placement));
}

TEST(Hopeless, PrefixesAreDroppedWithoutLosingASolution) {
  const Board board =
      blocked_where(15, [](int row, int column) { return row >= 11 && column % 4 != row - 11; });
  std::vector<testing::Columns> all;
  list(board, [&](auto each) { all.emplace_back(each.begin(), each.end()); });
  EXPECT_EQ(all.size(), count(board).total);
  EXPECT_EQ(std::ranges::adjacent_find(all, std::greater_equal()), all.end());
}

}  // namespace
}  // namespace nqueens
