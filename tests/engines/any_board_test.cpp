#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "host/board/rules.hpp"
#include "host/engines/backtrack/units.hpp"
#include "tests/count/journal_fixture.hpp"
#include "tests/helpers/boards.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/engines.hpp"

namespace nqueens {
namespace {

using testing::drawn;
using testing::throws_saying;
using AnyBoard = testing::WithJournals;

const Resources kOneThread{Backend::cpu, 1};

TEST_F(AnyBoard, EveryEngineAgreesWithBruteForce) {
  for (const Board& board : testing::random_boards(500, 1)) {
    SCOPED_TRACE(drawn(board));
    const std::size_t all = testing::brute_force_solutions(board).size();
    for (const Engine engine : testing::engines_taking(board)) {
      ASSERT_EQ(count(board, {.engine = engine, .resources = kOneThread}).total, all)
          << to_string(engine);
    }
    const CountResult deep = count(
        board,
        {.unique = true, .depth = std::max(1, board.queens_wanted()), .resources = kOneThread});
    ASSERT_EQ(deep.total, all);
    ASSERT_EQ(deep.unique, testing::brute_force_classes(board).size());
  }
}

TEST_F(AnyBoard, GivesThePublishedCounts) {
  for (int n = 1; n <= 10; ++n) {
    for (int queens = 0; queens <= n; ++queens) {
      EXPECT_EQ(count({n, n, queens}).total, published::kQueensOnSquares[n][queens])
          << n << ' ' << queens;
    }
  }
  for (int rows = 1; rows <= 12; ++rows) {
    EXPECT_EQ(count({rows, 12}).total, published::kTwelveColumns[rows]);
    EXPECT_EQ(count({12, rows}).total, published::kTwelveColumns[rows]);
  }
  // Nauck, 1850.
  EXPECT_EQ(count({.fixed = {{3, 1}, {4, 3}}}).total, 2);
}

TEST_F(AnyBoard, TheEnginesAgreeAtTheWidthOfAMask) {
  for (const Board& board : {Board{4, 32}, Board{32, 4}, Board{32, 32, 3},
                             Board{32, 31, 5, {{0, 0}, {31, 30}}, {{5, 30}, {30, 0}}}}) {
    const CountResult by_masks = count(board);
    EXPECT_EQ(by_masks.engine, Engine::backtrack);
    EXPECT_GT(by_masks.total, 0);
    EXPECT_EQ(by_masks.total, count(board, {.engine = Engine::constraint}).total) << drawn(board);
  }
}

TEST_F(AnyBoard, AWideBoardCountsAsTheReferenceDoes) {
  Board nearly_done = Board::square(300);
  const Placement solution = solve(nearly_done, {.seed = 1}).placement;
  for (int row = 0; row < 300; ++row) {
    if (row % 20 != 0) nearly_done.fixed.push_back({row, solution[row]});
  }
  for (const Board& board :
       {nearly_done, Board{70, 33, 2, {}, {{1, 1}}}, Board{3, 70, {}, {{1, 64}}}}) {
    const CountResult result = count(board);
    EXPECT_EQ(result.engine, board.rows == 3 ? Engine::transfer : Engine::constraint);
    EXPECT_GT(result.total, 0);
    EXPECT_EQ(result.total, count(board, {.engine = Engine::constraint}).total);
    EXPECT_EQ(result.total, count(board, {.engine = Engine::reference}).total);
  }
}

TEST_F(AnyBoard, ShardsMergeAndPassAnAudit) {
  const Board board{12, 13, 10, {{2, 3}}, {{0, 0}, {7, 7}}};
  const CountResult whole = count(board, {.unique = true});
  for (const Engine engine : {Engine::backtrack, Engine::constraint}) {
    std::vector<std::filesystem::path> journals;
    for (int index = 1; index <= 3; ++index) {
      const std::string name = std::string(to_string(engine)) + std::to_string(index);
      EXPECT_GT(count(board, journalled(name, engine, {index, 3})).total, 0);
      journals.push_back(folder / name);
    }
    const MergeResult merged = merge(journals, {.unique = true});
    EXPECT_EQ(merged.board, board);
    EXPECT_EQ(merged.total, whole.total);
    EXPECT_EQ(merged.unique, whole.unique);
  }
  const AuditResult audited = audit(folder / "backtrack2", {.resources = {Backend::cpu}});
  EXPECT_TRUE(audited.complete && audited.disagreements.empty());
  falsify("backtrack2");
  EXPECT_EQ(audit(folder / "backtrack2", {.sample = 1000, .resources = {Backend::cpu}})
                .disagreements.size(),
            1U);
}

TEST_F(AnyBoard, AJournalBelongsToOneBoardAndSurvivesADamagedHeader) {
  Board board{.rows = 40, .columns = 40, .queens = 2};
  for (int column = 0; column < 40; ++column)
    board.blocked.insert(board.blocked.end(), {{3, column}, {9, column}});
  const Uint128 total = count(board, journalled("j")).total;
  const std::string intact = contents("j");
  Board other = board;
  other.blocked.back() = {0, 0};
  EXPECT_THAT([&] { return count(other, journalled("j")); },
              throws_saying<InputError>("another run"));
  EXPECT_EQ(contents("j"), intact);

  for (const std::string& damaged : {"x" + intact, intact.substr(0, 400)}) {
    save("j", damaged);
    EXPECT_EQ(count(board, journalled("j")).total, total);
  }
  EXPECT_THAT(notes, ::testing::Contains(::testing::HasSubstr("line 1 is damaged")));
}

// These journals must open in every later version. They also pin the unit numbering of boards that
// are not plain.
TEST_F(AnyBoard, JournalsOfVersion1ResumeToTheExactCount) {
  const std::vector<std::pair<std::string, Board>> kept{
      {"rectangle", {13, 15}},
      {"few-queens", {12, 11, 9}},
      {"constraint", {11, 11, 10, {{2, 3}}, {{0, 0}, {7, 7}}}}};
  for (const auto& [name, board] : kept) {
    save(name, read_file(NQUEENS_TEST_DATA "/" + name + "-v1.journal", 1 << 20));
    const MergeResult before = merge({folder / name});
    EXPECT_TRUE(before.total > 0 && !before.complete);
    EXPECT_EQ(count(board, journalled(name)).total, count(board).total) << name;
  }
  EXPECT_THAT(notes, ::testing::IsEmpty());
}

TEST_F(AnyBoard, ALongCountHasManySmallUnits) {
  for (const Board& board : {Board{20, 24}, Board{24, 24, 15}, Board{32, 32, 31}}) {
    EXPECT_GT(backtrack::Units(checked(board)).size(), 1U << 23);
    const CountResult stopped = count(board, {.resources = kOneThread, .time_limit_seconds = 0.05});
    EXPECT_FALSE(stopped.complete);
  }
}

TEST_F(AnyBoard, RefusesInvalidBoards) {
  const auto counting = [](const Board& board, Engine engine = Engine::automatic) {
    return [=] { return count(board, {.engine = engine}); };
  };
  EXPECT_THAT(counting({.fixed = {{1, 1}, {4, 4}}}),
              throws_saying<InputError>("(1, 1) and (4, 4)", "falling diagonal"));
  EXPECT_THAT(counting({.fixed = {{8, 0}}}), throws_saying<InputError>("(8, 0) is off the 8x8"));
  EXPECT_THAT(counting({.fixed = {{2, 2}}, .blocked = {{2, 2}}}),
              throws_saying<InputError>("on a blocked square"));
  EXPECT_THAT(counting({.queens = 0, .fixed = {{2, 2}}}),
              throws_saying<InputError>("more than the 0"));
  EXPECT_THAT(counting({.queens = -1}), throws_saying<InputError>("-1 queens"));
  EXPECT_THAT(counting({13, 33}), throws_saying<InputError>("1 to 32", "13x33"));
  EXPECT_THAT(counting({4, 10'001, {}, {{0, 0}}}), throws_saying<InputError>("1 to 10000"));
  EXPECT_THAT(counting({4, 5}, Engine::colour), throws_saying<InputError>("colour", "N x N"));
  EXPECT_THAT(counting({13, 33, {}, {{0, 0}}}, Engine::backtrack),
              throws_saying<InputError>("32 a side"));
}

}  // namespace
}  // namespace nqueens
