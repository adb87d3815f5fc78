// The colour engine on a GPU against the CPU: on the emulator and, where there is one, on a card.
#include <gtest/gtest.h>

#include "cuda/runtime/devices.hpp"
#include "host/board/rules.hpp"
#include "host/engines/colour/batch.hpp"
#include "host/engines/colour/gpu_counter.hpp"
#include "host/engines/colour/simd_search.hpp"
#include "tests/helpers/boards.hpp"
#include "tests/helpers/colours.hpp"
#include "tests/helpers/counts.hpp"

namespace nqueens::colour {
namespace {

class ColourOnGpu : public ::testing::Test {
 protected:
  void SetUp() override {
    const GpuList visible = cuda::visible_gpus();
    if (visible.gpus.empty()) GTEST_SKIP() << visible.why_none;
  }
};

TEST_F(ColourOnGpu, GivesThePublishedCounts) {
  for (int n = 1; n <= 10; ++n) {
    testing::expect_published_count(n, {.engine = Engine::colour, .resources = {Backend::cuda}});
  }
}

TEST_F(ColourOnGpu, GivesThePublishedCountWithEverySmallerTable) {
  const Units units(checked(Board::square(9)));
  for (int index_bits = 0; index_bits < 3; ++index_bits) {
    EXPECT_EQ(GpuCounter(0, index_bits).count(units, {0, units.size()}), published::kAll[9]);
  }
}

TEST_F(ColourOnGpu, AgreesWithBacktrackingOnRandomBoards) {
  GpuCounter gpu(0);
  int with_solutions = 0;
  for (const Board& board : testing::random_square_boards(40, 9, 3)) {
    const Units units(board);
    const Uint128 expected =
        count(board, {.engine = Engine::backtrack, .resources = {Backend::cpu}}).total;
    EXPECT_EQ(gpu.count(units, {0, units.size()}), expected) << testing::drawn(board);
    with_solutions += expected > 0 ? 1 : 0;
  }
  EXPECT_GT(with_solutions, 0);
}

TEST_F(ColourOnGpu, CountsPinnedLinesOfLargeBoards) {
  const Units units(checked(testing::pinned_board(28, 0x69b1276, 0x4441105)));
  EXPECT_EQ(GpuCounter(0).count(units, {0, units.size()}), 50970342);
}

TEST_F(ColourOnGpu, AgreesOnSlicesOfEveryClassOfLargeBoards) {
  GpuCounter gpu(0);
  for (const int n : {28, 29, 32}) {
    const Units units(checked(Board::square(n)));
    const std::vector<detail::TripleBatch> slices = testing::slices_by_class(units);
    EXPECT_GE(slices.size(), 3U) << n;
    for (const detail::TripleBatch& slice : slices) {
      EXPECT_EQ(gpu.count(units.board(), slice), SimdSearch().count(units.board(), slice)) << n;
    }
  }
}

TEST_F(ColourOnGpu, AnEntryAtItsLimitCountsPast32Bits) {
  const testing::SingleEntryTriple largest =
      testing::single_entry_triple(detail::kMaxTableEntry, false);
  EXPECT_EQ(GpuCounter(0).count(largest.board, largest.batch), largest.solutions);
}

TEST_F(ColourOnGpu, AnEntryBeyondItsLimitIsRefusedBeforeItCountsPast32Bits) {
  const testing::SingleEntryTriple beyond =
      testing::single_entry_triple(detail::kMaxTableEntry, true);
  EXPECT_THAT([&] { return GpuCounter(0).count(beyond.board, beyond.batch); },
              testing::throws_saying<MachineError>("do not add up"));
}

// Far too long for the emulator. scripts/gpu-check runs it.
TEST_F(ColourOnGpu, DISABLED_AgreesOnWholeUnitsOfTheLargestBoards) {
  GpuCounter gpu(0);
  Uint128 total = 0;
  for (const int n : {28, 29, 30, 31, 32}) {
    const Units units(checked(Board::square(n)));
    detail::TripleBatch batch;
    for (std::uint64_t unit = 0; unit < 4; ++unit) add_tile(units, units[unit], batch);
    const Uint128 expected = SimdSearch().count(units.board(), batch);
    EXPECT_EQ(gpu.count(units, {0, 4}), expected) << n;
    total += expected;
  }
  EXPECT_GT(total, 0);
}

}  // namespace
}  // namespace nqueens::colour
