#include <gtest/gtest.h>

#include <set>
#include <thread>

#include "host/schedule/batch_sizer.hpp"
#include "host/schedule/parts.hpp"
#include "host/schedule/scramble.hpp"
#include "host/schedule/work_queue.hpp"
#include "host/schedule/workers.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

Workers three_workers(const CountBatch& count_batch) {
  Workers workers;
  for (int i = 0; i < 3; ++i) workers.push_back(cpu_worker(count_batch));
  return workers;
}

TEST(Scramble, IsAPermutation) {
  for (std::uint64_t size = 1; size <= 300; ++size) {
    const Scramble scramble(size);
    std::set<std::uint64_t> seen;
    for (std::uint64_t i = 0; i < size; ++i) seen.insert(scramble(i));
    ASSERT_EQ(seen.size(), size);
    ASSERT_EQ(*seen.rbegin(), size - 1);
  }
}

TEST(Scramble, DoesNotWrapOnHugeRanges) {
  constexpr std::uint64_t kSize = 90'001ULL << 40;
  const Scramble scramble(kSize);
  EXPECT_EQ(scramble(kSize - 1), 0U);
  EXPECT_EQ(scramble(kSize - 2), kSize - scramble(0));
}

TEST(WorkQueue, HandsOutEachUnitOnceInShrinkingBatches) {
  WorkQueue queue({10, 1000}, 2);
  Stretch last{10, 0};
  while (const auto batch = queue.take({.wanted = 100})) {
    EXPECT_EQ(batch->first, last.end());
    EXPECT_LE(batch->size, last.size == 0 ? 100 : last.size);
    last = *batch;
  }
  EXPECT_EQ(last.end(), 1010U);
  EXPECT_EQ(last.size, 1U);
}

TEST(WorkQueue, KeepsBatchesLargeEnoughToFillAWorker) {
  WorkQueue queue({0, 100}, 8);
  EXPECT_EQ(queue.take({.wanted = 90, .least = 60}).value().size, 60U);
  EXPECT_EQ(queue.take({.wanted = 90, .least = 60}).value().size, 40U);
  EXPECT_FALSE(queue.take({}).has_value());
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
    for_each_part(pool, 7, 13, per_task, [&](const Part& part) {
      for (std::size_t i = part.begin; i < part.end; ++i) ++visits.at((part.group * 13) + i);
    });
    ASSERT_EQ(visits, std::vector<int>(visits.size(), 1));
    const auto fail_once = [&](std::size_t task, std::size_t /*thread*/) {
      if (task == per_task) throw MachineError("fault");
    };
    ASSERT_THROW(pool.run(200, fail_once), MachineError);
  }
}

TEST(Workers, SumPast64Bits) {
  const auto count_batch = [](Stretch batch, const std::stop_token&) {
    return Uint128{batch.size} * 10'000'000'000'000'000'000ULL;
  };
  const Tally tally = run_workers(three_workers(count_batch), {0, 1000}, {});
  EXPECT_EQ(tally.units, 1000U);
  EXPECT_EQ(to_string(tally.solutions), "10000000000000000000000");
}

TEST(Workers, AllStopWhenOneFails) {
  const auto count_batch = [](Stretch batch, const std::stop_token& stop) -> Uint128 {
    if (batch.first == 2) throw MachineError("fault");
    while (!stop.stop_requested()) std::this_thread::yield();
    return 0;
  };
  EXPECT_THROW(static_cast<void>(run_workers(three_workers(count_batch), {0, 1000}, {})),
               MachineError);
}

}  // namespace
}  // namespace nqueens
