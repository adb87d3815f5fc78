// Everything here runs once for each SIMD target that this CPU has.
#include "host/engines/backtrack/simd_search.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <stop_token>
#include <thread>

#include "host/engines/backtrack/cpu_count.hpp"
#include "host/support/simd.hpp"
#include "nqueens/machine.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/oracles.hpp"
#include "tests/helpers/simd_counts.hpp"

namespace nqueens {

// NOLINTNEXTLINE(readability-identifier-naming, misc-use-internal-linkage): GoogleTest finds it.
void PrintTo(const SimdTarget& target, std::ostream* out) { *out << target.name; }

namespace {

class Simd : public ::testing::TestWithParam<SimdTarget> {
 protected:
  ForcedSimdTarget forced{GetParam()};
  backtrack::SimdSearch search;
};

TEST_P(Simd, IsTheTargetInUse) { EXPECT_EQ(cpu_info().simd_target, GetParam().name); }

TEST_P(Simd, AgreesWithBruteForceOnAnyShape) {
  for (const Shape& shape : testing::random_shapes(1000, 1)) {
    ASSERT_EQ(search.count(shape), testing::brute_force(shape));
  }
  const Shape tallest = testing::tallest_shape();
  EXPECT_GE(search.count(tallest), 2);
  EXPECT_EQ(search.count(tallest), testing::brute_force(tallest));
}

TEST_P(Simd, CountsRectangles) {
  for (int rows = 1; rows <= 12; ++rows) {
    EXPECT_EQ(search.count(testing::rectangle(rows, 12)), published::kTwelveColumns[rows]);
  }
}

TEST_P(Simd, CountsPast32Bits) {
  const Shape whole = testing::shape_past_32_bits();
  Uint128 sum_of_parts = 0;
  for (WideMask rest = whole.open[0]; rest != 0; rest = without_lowest(rest)) {
    Shape part = whole;
    part.open[0] = rest ^ without_lowest(rest);
    sum_of_parts += search.count(part);
  }
  EXPECT_GT(sum_of_parts >> 32, 0);
  EXPECT_EQ(search.count(whole), sum_of_parts);
}

// The stop comes in the middle of a search that would never end, so it leaves nodes in the buffers.
TEST_P(Simd, CountsCorrectlyAfterAStop) {
  std::stop_source stop;  // NOLINT(misc-const-correctness): const only in libstdc++.
  const std::jthread stopper([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    stop.request_stop();
  });
  static_cast<void>(search.count(testing::rectangle(32, 32), stop.get_token()));
  EXPECT_EQ(search.count(testing::rectangle(8, 8)), published::kAll[8]);
}

TEST_P(Simd, AgreesWithTheReferenceOnDeepUnitsOfLargeBoards) {
  for (const int size : {27, 32}) {
    const backtrack::Units units = testing::deep_units(size);
    const UnitRange sample{units.size() / 3, 16};
    const Uint128 expected = testing::count_by_reference(units, sample);
    EXPECT_GT(expected, 0);
    EXPECT_EQ(count_on_cpu(units, sample, 1), expected);
    EXPECT_EQ(count_on_cpu(units, sample, size - 5), expected);
  }
}

TEST_P(Simd, GivesThePublishedCountsAtEveryDepthUpTo12) {
  for (int n = 1; n <= 12; ++n)
    testing::expect_published_count_at_every_depth(n, {.resources = {Backend::cpu}});
}

INSTANTIATE_TEST_SUITE_P(Each, Simd, ::testing::ValuesIn(runnable_simd_targets()));

TEST(EverySimdTarget, GivesThePublishedCountsAtEveryDepthUpTo16) {
  for (int n = 13; n <= 16; ++n) {
    for (int depth = 1; depth <= n; ++depth) {
      for (const Uint128 total : testing::count_by_each_simd_target(n, depth))
        EXPECT_EQ(total, published::kAll.at(n)) << "N=" << n << ", depth " << depth;
    }
  }
}

}  // namespace
}  // namespace nqueens
