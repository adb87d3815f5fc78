// The join on a GPU against the CPU: on the emulator and, where there is one, on a real GPU.
#include <gtest/gtest.h>

#include "cuda/runtime/devices.hpp"
#include "host/engines/join/cpu_join.hpp"
#include "host/engines/join/gpu_join.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/joins.hpp"

namespace nqueens::join {
namespace {

class JoinOnGpu : public ::testing::Test {
 protected:
  void SetUp() override {
    const GpuList visible = cuda::visible_gpus();
    if (visible.gpus.empty()) GTEST_SKIP() << visible.why_none;
  }
};

void expect_same_as_cpu(int n, UnitRange batch, detail::JoinLimits limits) {
  const Units units(n);
  const Uint128 expected = CpuJoin(units.row_sets()).count(units, batch);
  ASSERT_GT(expected, 0) << "units with no solution would test nothing, at N=" << n;
  EXPECT_EQ(GpuJoin(0, units.row_sets(), limits).count(units, batch), expected) << "N=" << n;
}

TEST_F(JoinOnGpu, GivesThePublishedCounts) {
  for (int n = 1; n <= 12; ++n) {
    testing::expect_published_count(n, {.engine = Engine::join, .resources = {Backend::cuda}});
  }
}

TEST_F(JoinOnGpu, GivesThePublishedCountsInSlicesAndInSmallTiles) {
  for (int n = 1; n <= 12; ++n) {
    const Units units(n);
    for (const detail::JoinLimits limits :
         {detail::JoinLimits{.block_keys = 5}, {.bytes = 1, .block_keys = 16}}) {
      EXPECT_EQ(GpuJoin(0, units.row_sets(), limits).count(units, {0, units.size()}),
                published::kAll[n]);
    }
  }
}

TEST_F(JoinOnGpu, AgreesOnFullSizeUnits) {
  expect_same_as_cpu(19, {0, 3}, {});
  expect_same_as_cpu(20, {0, 2}, {});
  expect_same_as_cpu(20, {2, 1}, {.bytes = 3'000'000});
}

TEST_F(JoinOnGpu, AgreesWhereProbesTakeSeveralRanges) {
  // This unit's lists have 4,392 and 4,270 keys. With one key per tile, both are just longer than
  // the 4,096 tiles of `kProbeTilesPerTask`.
  expect_same_as_cpu(18, {14, 1}, {.block_keys = 1});
}

TEST_F(JoinOnGpu, AgreesOnSlicesOfLargeBoardsWithTheWidestKeys) {
  for (const int n : {27, 28, 32}) {
    const Units units(n);
    const detail::Join join = testing::widest_slice(units).join;
    EXPECT_EQ(GpuJoin(0, units.row_sets()).count({&join, 1}).front(),
              CpuJoin(units.row_sets()).count(join));
  }
}

}  // namespace
}  // namespace nqueens::join
