// The colour kernel within the limits of each emulated card.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <vector>

#include "cuda/colour/steps.hpp"
#include "host/board/rules.hpp"
#include "host/engines/colour/batch.hpp"
#include "host/engines/colour/gpu_counter.hpp"
#include "host/engines/colour/simd_search.hpp"
#include "tests/emulated/fixture.hpp"
#include "tests/helpers/colours.hpp"
#include "tests/helpers/published.hpp"

namespace emulator {
namespace {

using nqueens::Board;
using nqueens::colour::GpuCounter;
using nqueens::colour::SimdSearch;
using nqueens::colour::Units;
using nqueens::detail::TripleBatch;

class ColourOnCard : public ::testing::TestWithParam<int> {
 protected:
  void SetUp() override {
    const std::array cards{t4(), rtx4090(), h100()};
    reset({.devices = {{*std::ranges::find(cards, GetParam(), &Profile::architecture)}}});
  }
  void TearDown() override { reset({}); }
};

INSTANTIATE_TEST_SUITE_P(Sm, ColourOnCard, ::testing::Values(75, 89, 90));

TEST_P(ColourOnCard, GivesThePublishedCounts) {
  GpuCounter gpu(0);
  for (int n = 1; n <= 13; ++n) {
    const Units units(checked(Board::square(n)));
    EXPECT_EQ(gpu.count(units, {0, units.size()}), nqueens::published::kAll[n]) << n;
  }
}

TEST_P(ColourOnCard, AgreesOnSlicesOfLargeBoards) {
  GpuCounter gpu(0);
  for (const int n : {29, 30, 32}) {
    const Units units(checked(Board::square(n)));
    const std::vector<TripleBatch> slices = nqueens::testing::slices_by_class(units);
    ASSERT_FALSE(slices.empty()) << n;
    const TripleBatch& slice = slices.front();
    EXPECT_EQ(gpu.count(units.board(), slice), SimdSearch().count(units.board(), slice)) << n;
  }
}

TEST_F(Emulated, AWholeTripleOfN28KeepsAnH100sWarpsAndLanesBusy) {
  const Units units(checked(Board::square(28)));
  TripleBatch batch;
  add_tile(units, units[1], batch);
  batch.triples.resize(1);
  EXPECT_EQ(GpuCounter(0).count(units.board(), batch), SimdSearch().count(units.board(), batch));

  const Activity done = activity(0);
  StepCounts steps;
  for (int loop = 0; loop <= nqueens::cuda::colour::kPrefixStep; ++loop) {
    steps = {steps.all + done.lane_steps[loop].all, steps.working + done.lane_steps[loop].working};
  }
  EXPECT_GT(steps.working, steps.all * 95 / 100);
  EXPECT_GE(done.resident_warps, 24);
  EXPECT_LT(done.peak_bytes, 10'000'000U);
}

TEST_F(Emulated, ABatchOfTriplesIsUploadedOnceForAllItsPasses) {
  const Units units(checked(Board::square(8)));
  EXPECT_EQ(GpuCounter(0, 1).count(units, {0, units.size()}), nqueens::published::kAll[8]);
  // Three columns are left out of the index, so there are 8 passes. The batch has four arrays, and
  // each launch downloads its totals.
  EXPECT_EQ(activity(0).launches, 8U);
  EXPECT_EQ(activity(0).copies, 4U + 8U);
}

TEST_F(Emulated, ALongBatchOfTriplesIsCutIntoLaunches) {
  reset({.devices = {small(t4())}});
  const Units units(checked(Board::square(32)));
  TripleBatch batch;
  add_tile(units, units[0], batch);
  nqueens::colour::subsample(batch, 3);
  ASSERT_GE(batch.triples.size(), 12U);
  const nqueens::Uint128 expected = SimdSearch().count(units.board(), batch);
  EXPECT_GT(expected, 0);
  EXPECT_EQ(GpuCounter(0).count(units.board(), batch), expected);
  EXPECT_LT(activity(0).latest_blocks, 8U);
}

}  // namespace
}  // namespace emulator
