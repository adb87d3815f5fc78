#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <stdexcept>

#include "host/board/rules.hpp"
#include "host/search/list/tasks.hpp"
#include "nqueens/nqueens.hpp"
#include "tests/helpers/boards.hpp"
#include "tests/helpers/published.hpp"

namespace nqueens {
namespace {

using testing::Columns;

std::vector<Columns> listed(const Board& board, const ListOptions& options = {}) {
  std::vector<Columns> all;
  const ListResult result =
      list(board, [&](auto each) { all.emplace_back(each.begin(), each.end()); }, options);
  EXPECT_TRUE(result.complete);
  EXPECT_EQ(result.listed, all.size());
  return all;
}

std::vector<Columns> listed_by_constraint_search(const Board& board) {
  const Board checked_board = checked(board);
  std::vector<Columns> all;
  const auto visit = [&](std::span<const int> each) {
    all.emplace_back(each.begin(), each.end());
    return true;
  };
  EXPECT_TRUE(listing::run({.next_task = listing::constraint_tasks(checked_board),
                            .rows = static_cast<std::size_t>(board.rows),
                            .threads = 2,
                            .visit = visit},
                           {}));
  return all;
}

TEST(List, IsThatOfBruteForceOnRandomBoards) {
  for (const Board& board : testing::random_boards(500, 2)) {
    SCOPED_TRACE(testing::drawn(board));
    const std::vector<Columns> all = testing::brute_force_solutions(board);
    ASSERT_EQ(listed(board), all);
    ASSERT_EQ(listed_by_constraint_search(board), all);
    ASSERT_EQ(listed(board, {.unique = true}), testing::brute_force_classes(board));
  }
}

TEST(List, IsTheSameOnAnyThreadsAndByEitherSearch) {
  for (const Board& board : {Board{11, 11}, Board{4, 32}, Board{9, 9, 6}}) {
    const std::vector<Columns> all = listed(board, {.resources = {.threads = 1}});
    EXPECT_EQ(all.size(), count(board).total);
    EXPECT_EQ(std::ranges::adjacent_find(all, std::greater_equal()), all.end());
    EXPECT_TRUE(listed(board, {.resources = {.threads = 7}}) == all);
    EXPECT_TRUE(listed_by_constraint_search(board) == all);
  }
  EXPECT_EQ(listed({12, 12}, {.unique = true}).size(), published::kUnique[12]);
}

TEST(List, EndsAtItsLimitHoweverManyThereAre) {
  EXPECT_THAT(listed({8, 8}, {.limit = 0}), ::testing::IsEmpty());
  for (const Board& board :
       {Board{22, 22}, Board{12, 32}, Board{32, 32, 9}, Board{20, 100, {}, {{0, 0}}}}) {
    const std::vector<Columns> first = listed(board, {.limit = 1000});
    ASSERT_EQ(first.size(), 1000U);
    EXPECT_TRUE(std::ranges::is_sorted(first));
    EXPECT_EQ(first[0],
              testing::columns_of(solve(board, {.method = SolveMethod::backtrack}).placement));
    EXPECT_TRUE(verify(board, {first.back(), board.columns}).valid());
  }
}

TEST(List, EndsWhenStoppedOrWhenItsVisitorThrows) {
  std::stop_source stop;
  EXPECT_FALSE(
      list({20, 20}, [&](auto) { stop.request_stop(); }, {.control = {.stop = stop.get_token()}})
          .complete);
  EXPECT_FALSE(list({32, 32}, [](auto) {}, {.time_limit_seconds = 0.05}).complete);
  EXPECT_THROW(list({20, 20}, [](auto) { throw std::range_error("enough"); }), std::range_error);
}

}  // namespace
}  // namespace nqueens
