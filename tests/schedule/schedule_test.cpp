#include <gtest/gtest.h>

#include <set>

#include "host/schedule/batch_sizer.hpp"
#include "host/support/parallel_for.hpp"
#include "host/support/stride_permutation.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

TEST(StridePermutation, IsAPermutation) {
  for (std::uint64_t size = 1; size <= 300; ++size) {
    const StridePermutation scramble(size);
    std::set<std::uint64_t> seen;
    for (std::uint64_t i = 0; i < size; ++i) seen.insert(scramble(i));
    ASSERT_EQ(seen.size(), size);
    ASSERT_EQ(*seen.rbegin(), size - 1);
  }
}

TEST(StridePermutation, DoesNotWrapOnHugeRanges) {
  constexpr std::uint64_t kSize = 90'001ULL << 40;
  const StridePermutation scramble(kSize);
  EXPECT_EQ(scramble(kSize - 1), 0U);
  EXPECT_EQ(scramble(kSize - 2), kSize - scramble(0));
}

TEST(BatchSizer, GrowsTowardsTheCostAskedFor) {
  BatchSizer sizer;
  EXPECT_EQ(sizer.units_for(1000), 1U);
  sizer.record(1, 0);
  EXPECT_EQ(sizer.units_for(1000), 8U);
  sizer.record(99, 200);
  EXPECT_EQ(sizer.units_for(1000), 500U);
  EXPECT_EQ(sizer.units_for(0.5), 1U);
}

TEST(ThreadPool, DoesEachItemOnceAndPassesOnAFailure) {
  ThreadPool pool(4);
  for (std::size_t per_task = 0; per_task < 200; ++per_task) {
    std::vector<int> visits(std::size_t{7} * 13);
    parallel_for(pool, 7, 13, per_task, [&](const ItemRange& part) {
      for (std::size_t i = part.begin; i < part.end; ++i) ++visits.at((part.group * 13) + i);
    });
    ASSERT_EQ(visits, std::vector<int>(visits.size(), 1));
    const auto fail_once = [&](std::size_t task, std::size_t /*thread*/) {
      if (task == per_task) throw MachineError("fault");
    };
    ASSERT_THROW(pool.run(200, fail_once), MachineError);
  }
}

}  // namespace
}  // namespace nqueens
