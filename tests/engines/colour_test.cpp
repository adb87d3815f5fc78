// The colour engine on the CPU, against published counts, backtracking and the recount.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>
#include <set>
#include <stop_token>
#include <thread>

#include "host/board/rules.hpp"
#include "host/engines/colour/batch.hpp"
#include "host/engines/colour/recount/recount.hpp"
#include "host/engines/colour/shared_gpu_check.hpp"
#include "host/engines/colour/simd_search.hpp"
#include "host/engines/table.hpp"
#include "host/support/simd.hpp"
#include "nqueens/solve.hpp"
#include "tests/helpers/boards.hpp"
#include "tests/helpers/colours.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/program.hpp"

namespace nqueens::colour {
namespace {

using testing::expect_published_count;
using testing::pinned_board;

CountOptions by_colour() { return {.engine = Engine::colour, .resources = {Backend::cpu}}; }

Uint128 counted(const Board& board, UnitRange units) {
  return make_engine(checked(board), Engine::colour, by_colour())->cpu_counter(1)(units, {});
}

Uint128 recounted(const Board& board, UnitRange units) {
  return make_recount(checked(board), units, by_colour())->cpu_counter(1)({0, units.size}, {});
}

TEST(Colour, GivesThePublishedCounts) {
  for (int n = 1; n <= 16; ++n) expect_published_count(n, by_colour());
  EXPECT_EQ(count(12, {.engine = Engine::colour, .unique = true}).unique, published::kUnique[12]);
}

TEST(Colour, GivesThePublishedCountsOfLargeBoards) {
  for (int n = 17; n <= 19; ++n) expect_published_count(n, by_colour());
}

TEST(Colour, EverySimdTargetAgrees) {
  const Units largest(checked(Board::square(32)));
  detail::TripleBatch slice;
  add_tile(largest, largest[0], slice);
  subsample(slice, 4);
  const Uint128 expected = SimdSearch().count(largest.board(), slice);
  EXPECT_GT(expected, 0);
  ASSERT_FALSE(runnable_simd_targets().empty());
  for (const SimdTarget& target : runnable_simd_targets()) {
    SCOPED_TRACE(target.name);
    const ForcedSimdTarget forced(target);
    for (int n = 1; n <= 14; ++n) expect_published_count(n, by_colour());
    EXPECT_EQ(SimdSearch().count(largest.board(), slice), expected);
  }
}

// These counts are from a small, independent program.
TEST(Colour, CountsBoardsWhoseLinesArePinnedToAColour) {
  EXPECT_EQ(count(pinned_board(14, 0x978), by_colour()).total, 167);
  EXPECT_EQ(count(pinned_board(15, 0x373), by_colour()).total, 318);
  EXPECT_EQ(count(pinned_board(22, 0x7b02d), by_colour()).total, 7175104);
  EXPECT_EQ(count(pinned_board(24, 0x4a5bc6), by_colour()).total, 255257300);
  EXPECT_EQ(count(pinned_board(28, 0x69b1276, 0x4441105), by_colour()).total, 50970342);
}

TEST(Colour, CountsPinnedLinesOfLargeBoards) {
  EXPECT_EQ(count(pinned_board(31, 0x25c6e97, 0x11054114), by_colour()).total, 1074901998);
  EXPECT_EQ(count(pinned_board(32, 0xa66dd234, 0x10510115), by_colour()).total, 20890211442);
  EXPECT_EQ(count(pinned_board(32, 0xff0000ff, 0x50505050), by_colour()).total, 8289836100);
}

TEST(Colour, AgreesWithBacktrackingOnRandomBoards) {
  int with_solutions = 0;
  for (const Board& board : testing::random_square_boards(300, 13, 1)) {
    const Uint128 expected = count(board, {.engine = Engine::backtrack}).total;
    EXPECT_EQ(count(board, by_colour()).total, expected) << testing::drawn(board);
    with_solutions += expected > 0 ? 1 : 0;
  }
  EXPECT_GT(with_solutions, 150);
}

TEST(Colour, AgreesWithBacktrackingWhereMostQueensOfTheLargestBoardsAreFixed) {
  for (const int n : {29, 31, 32}) {
    const Placement solution =
        solve(Board::square(n), {.method = SolveMethod::local, .seed = 1}).placement;
    Board board = Board::square(n);
    for (int row = 0; row < n; ++row) {
      if (row % 5 < 3) board.fixed.push_back({row, testing::columns_of(solution)[row]});
    }
    const Uint128 expected = count(board, {.engine = Engine::backtrack}).total;
    EXPECT_GT(expected, 0);
    EXPECT_EQ(count(board, by_colour()).total, expected) << n;
  }
}

TEST(Colour, TheRecountAgreesOnEveryUnitOfSmallBoards) {
  std::vector<Board> boards = testing::random_square_boards(40, 10, 2);
  for (int n = 1; n <= 12; ++n) boards.push_back(checked(Board::square(n)));
  for (const Board& board : boards) {
    for (std::uint64_t unit = 0; unit < Units(board).size(); ++unit) {
      ASSERT_EQ(counted(board, {unit, 1}), recounted(board, {unit, 1}))
          << "unit " << unit << " of\n"
          << testing::drawn(board);
    }
  }
}

TEST(Colour, TheRecountAgreesOnUnitsOfLargeBoards) {
  for (const auto& [n, unit] : {std::pair{23, 3U}, {28, 1U}, {31, 1U}, {32, 1U}}) {
    const Uint128 solutions = counted(Board::square(n), {unit, 1});
    EXPECT_GT(solutions, 0) << n;
    EXPECT_EQ(recounted(Board::square(n), {unit, 1}), solutions) << n;
  }
}

TEST(Colour, TheTilesOfABoardHoldEveryTripleOnce) {
  const Units units(checked(Board::square(21)));
  std::set<std::array<LineSet, 3>> corners;
  std::uint64_t triples = 0;
  for (std::uint64_t unit = 0; unit < units.size(); ++unit) {
    const Tile tile = units[unit];
    corners.insert({tile.even_columns, tile.even_rows.front(), tile.odd_rows.front()});
    triples += tile.even_rows.size() * tile.odd_rows.size();
  }
  EXPECT_EQ(corners.size(), units.size());
  // The sum over a of C(11, a)^2 C(10, a - 1).
  EXPECT_EQ(triples, 139'207'960U);
}

TEST(Colour, SmallerTablesTakeMorePassesToTheSameCount) {
  for (const int n : {11, 12}) {
    const Units units(checked(Board::square(n)));
    detail::TripleBatch batch;
    for (std::uint64_t unit = 0; unit < units.size(); ++unit) add_tile(units, units[unit], batch);
    for (int index_bits = 0; index_bits < n / 2; ++index_bits) {
      Uint128 solutions = 0;
      for (const auto& pass : passes_of(units.board(), index_bits)) {
        EXPECT_EQ(pass.quarters.table_entries(), 1U << index_bits);
        solutions += SimdSearch().count(pass, batch);
      }
      EXPECT_EQ(solutions, published::kAll[n]) << n << ", " << index_bits;
    }
  }
}

TEST(Colour, AnEntryAtItsLimitCountsPast32BitsAndOneBeyondIsRefused) {
  SimdSearch search;
  const testing::SingleEntryTriple beyond =
      testing::single_entry_triple(detail::kMaxTableEntry, true);
  EXPECT_THAT([&] { return search.count(beyond.board, beyond.batch); },
              testing::throws_saying<MachineError>("too large"));
  const testing::SingleEntryTriple largest =
      testing::single_entry_triple(detail::kMaxTableEntry, false);
  EXPECT_GT(largest.solutions, Uint128{1} << 44);
  EXPECT_EQ(search.count(largest.board, largest.batch), largest.solutions);
}

TEST(Colour, ASearchThatWasStoppedLeavesNothingBehind) {
  const Units large(checked(Board::square(32)));
  detail::TripleBatch batch;
  add_tile(large, large[0], batch);
  SimdSearch search;
  std::stop_source stop;  // NOLINT(misc-const-correctness): only GCC can stop a const one.
  {
    const std::jthread stopper([&stop] {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      stop.request_stop();
    });
    static_cast<void>(search.count(large.board(), batch, stop.get_token()));
  }
  subsample(batch, 4);
  const Uint128 expected = SimdSearch().count(large.board(), batch);
  EXPECT_GT(expected, 0);
  EXPECT_EQ(search.count(large.board(), batch), expected);
}

TEST(Colour, TheWorkersOfAGpuShareOneCheckAfterItsLastBatch) {
  int checks = 0;
  SharedGpuCheck shared([&] { ++checks; });
  shared.note_batch();
  shared.note_batch();
  shared.run_if_needed();
  shared.run_if_needed();
  EXPECT_EQ(checks, 1);
  shared.note_batch();
  shared.run_if_needed();
  EXPECT_EQ(checks, 2);
}

TEST(Colour, ABatchThatEndsDuringTheSharedCheckNeedsAnother) {
  int checks = 0;
  SharedGpuCheck shared([&] {
    if (++checks == 1) shared.note_batch();
  });
  shared.note_batch();
  for (int worker = 0; worker < 3; ++worker) shared.run_if_needed();
  EXPECT_EQ(checks, 2);
}

TEST(Colour, EveryWorkerOfAGpuSeesTheSharedCheckFail) {
  SharedGpuCheck shared([] { throw MachineError("faulty"); });
  shared.note_batch();
  for (int worker = 0; worker < 3; ++worker) EXPECT_THROW(shared.run_if_needed(), MachineError);
}

TEST(Colour, TheProgramTakesEitherSpellingAndRefusesOtherBoards) {
  EXPECT_THAT(testing::shell("nqueens count 9 --engine color --json").out,
              ::testing::AllOf(::testing::HasSubstr(R"("engine":"colour")"),
                               ::testing::HasSubstr(R"("count":"352")")));
  testing::expect_failure("nqueens count 6x8 --engine colour", 2, {"colour", "N x N"});
  testing::expect_failure("nqueens count 8 --queens 7 --engine colour", 2, {"colour", "N queens"});
}

}  // namespace
}  // namespace nqueens::colour
