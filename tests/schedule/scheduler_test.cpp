#include "host/schedule/scheduler.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <map>

namespace nqueens {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::array kThousand{UnitRange{0, 1000}};

Scheduler::Status status_of(Scheduler& scheduler) { return scheduler.wait({}); }

/// Takes and finishes one batch, and returns it. Each unit has one solution, or two if the worker
/// `lies`.
std::optional<UnitRange> count_one(Scheduler& scheduler, WorkerId worker, bool lies = false) {
  const std::optional<UnitRange> batch = scheduler.take(worker, {.wanted = 10, .minimum = 10});
  if (batch) scheduler.finish(worker, {*batch, Uint128{batch->size} * (lies ? 2 : 1)});
  return batch;
}

TEST(Scheduler, HandsOutEachUnitOnceInShrinkingBatches) {
  Scheduler scheduler(std::array{UnitRange{10, 1000}});
  const WorkerId worker = scheduler.add_worker({"one"});
  static_cast<void>(scheduler.add_worker({"other"}));
  UnitRange last{10, 0};
  while (const auto batch = scheduler.take(worker, {.wanted = 100})) {
    EXPECT_EQ(batch->first, end_of(last));
    EXPECT_LE(batch->size, last.size == 0 ? 100 : last.size);
    last = *batch;
  }
  EXPECT_EQ(end_of(last), 1010U);
  EXPECT_EQ(last.size, 1U);
}

TEST(Scheduler, KeepsBatchesLargeEnoughToFillAWorkerButWithinAGap) {
  Scheduler scheduler(std::array{UnitRange{0, 100}, UnitRange{500, 70}});
  const WorkerId worker = scheduler.add_worker({"one"});
  for (const UnitRange expected : {UnitRange{0, 85}, {85, 15}, {500, 60}, {560, 10}}) {
    EXPECT_EQ(scheduler.take(worker, {.wanted = 90, .minimum = 60}), expected);
  }
  EXPECT_FALSE(scheduler.take(worker, {}).has_value());
}

TEST(Scheduler, ALostGpusBatchesGoToTheOthersUntilNoneIsLeft) {
  Scheduler scheduler(kThousand);
  const WorkerId first = scheduler.add_worker({"GPU 0", Device::Kind::gpu});
  const WorkerId second = scheduler.add_worker({"GPU 1", Device::Kind::gpu});
  const std::optional<UnitRange> held = scheduler.take(first, {.wanted = 7});
  scheduler.report_lost(first, "it fell");
  EXPECT_EQ(count_one(scheduler, second), held);
  EXPECT_THAT(status_of(scheduler).notes, ElementsAre(HasSubstr("it fell")));
  EXPECT_FALSE(status_of(scheduler).over);
  scheduler.report_lost(second, "so did this");
  EXPECT_EQ(status_of(scheduler).failure, "so did this");
}

TEST(Scheduler, RecountsOneBatchInAHundredElsewhere) {
  Scheduler scheduler(std::array{UnitRange{0, 100'000}});
  const std::array workers{scheduler.add_worker({"GPU 0", Device::Kind::gpu}),
                           scheduler.add_worker({"GPU 1", Device::Kind::gpu})};
  std::map<std::uint64_t, WorkerId> counted_by;
  int recounts = 0;
  for (std::size_t turn = 0; !status_of(scheduler).over; ++turn) {
    const WorkerId worker = workers[turn % 2];
    const std::optional<UnitRange> batch = count_one(scheduler, worker);
    if (!batch || counted_by.emplace(batch->first, worker).second) continue;
    EXPECT_NE(counted_by[batch->first], worker);
    ++recounts;
  }
  EXPECT_THAT(recounts, AllOf(::testing::Ge(98), ::testing::Le(100)));
  EXPECT_EQ(status_of(scheduler).finished.solutions, 100'000);
}

TEST(Scheduler, AWrongAnswerWithdrawsEveryLieAndLittleElse) {
  for (const bool has_another_gpu : {true, false}) {
    std::map<std::uint64_t, Record> trusted;
    Scheduler scheduler(
        kThousand, {.recheck_interval = 5},
        {[&](WorkerId, const Record& record) { trusted[record.units.first] = record; },
         [&](std::span<const UnitRange> withdrawn) {
           for (const UnitRange& units : withdrawn) trusted.erase(units.first);
         }});
    const WorkerId liar = scheduler.add_worker({"GPU 0", Device::Kind::gpu});
    const WorkerId other = scheduler.add_worker(
        {"another", has_another_gpu ? Device::Kind::gpu : Device::Kind::cpu_checker});
    for (int turn = 0; !status_of(scheduler).over; ++turn) {
      count_one(scheduler, liar, turn > 22);
      count_one(scheduler, other);
    }
    EXPECT_THAT(status_of(scheduler).failure.value_or(""),
                AllOf(HasSubstr("wrong answer"), HasSubstr("GPU 0"), HasSubstr("another")));
    EXPECT_GE(trusted.size(), 15U);
    for (const auto& [first, record] : trusted) EXPECT_EQ(record.solutions, record.units.size);
  }
}

}  // namespace
}  // namespace nqueens
