#include "host/schedule/scheduler.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <map>
#include <thread>

#include "host/count/run.hpp"
#include "host/system/gpus.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Kind = Device::Kind;

constexpr std::array kThousand{UnitRange{0, 1000}};

Scheduler::Status status_of(Scheduler& scheduler) { return scheduler.wait({}); }

/// A unit has one solution, or two where the worker lies. Returns the batch, if there was one.
std::optional<UnitRange> count_one(Scheduler& scheduler, WorkerId worker, bool lies = false) {
  const std::optional<UnitRange> batch = scheduler.take(worker, {.wanted = 10, .least = 10});
  if (batch) scheduler.finish(worker, {*batch, Uint128{batch->size} * (lies ? 2 : 1)});
  return batch;
}

Tally run_three(const CountBatch& count_batch) {
  return run_plan({.workers = cpu_workers(3, [&] { return count_batch; }), .witness = {}},
                  kThousand, {});
}

TEST(Scheduler, HandsOutEachUnitOnceInShrinkingBatches) {
  Scheduler scheduler(std::array{UnitRange{10, 1000}});
  const WorkerId worker = scheduler.enrol({"one"});
  static_cast<void>(scheduler.enrol({"other"}));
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
  const WorkerId worker = scheduler.enrol({"one"});
  for (const UnitRange expected : {UnitRange{0, 85}, {85, 15}, {500, 60}, {560, 10}}) {
    EXPECT_EQ(scheduler.take(worker, {.wanted = 90, .least = 60}), expected);
  }
  EXPECT_FALSE(scheduler.take(worker, {}).has_value());
}

TEST(Scheduler, ALostGpusBatchesGoToTheOthersUntilNoneIsLeft) {
  Scheduler scheduler(kThousand);
  const WorkerId first = scheduler.enrol({"GPU 0", Kind::gpu});
  const WorkerId second = scheduler.enrol({"GPU 1", Kind::gpu});
  const std::optional<UnitRange> held = scheduler.take(first, {.wanted = 7});
  scheduler.lose(first, "it fell");
  EXPECT_EQ(count_one(scheduler, second), held);
  EXPECT_THAT(status_of(scheduler).notes, ElementsAre(HasSubstr("it fell")));
  EXPECT_FALSE(status_of(scheduler).over);
  scheduler.lose(second, "so did this");
  EXPECT_EQ(status_of(scheduler).failure, "so did this");
}

TEST(Scheduler, RecountsOneBatchInAHundredElsewhere) {
  Scheduler scheduler(std::array{UnitRange{0, 100'000}});
  const std::array workers{scheduler.enrol({"GPU 0", Kind::gpu}),
                           scheduler.enrol({"GPU 1", Kind::gpu})};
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
    const WorkerId liar = scheduler.enrol({"GPU 0", Kind::gpu});
    const WorkerId other =
        scheduler.enrol({"another", has_another_gpu ? Kind::gpu : Kind::witness});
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

TEST(Workers, SumPast64Bits) {
  const Tally tally = run_three([](UnitRange batch, const std::stop_token&) {
    return Uint128{batch.size} * 10'000'000'000'000'000'000ULL;
  });
  EXPECT_EQ(tally.units, 1000U);
  EXPECT_EQ(to_string(tally.solutions), "10000000000000000000000");
}

TEST(Workers, AllStopWhenACpuThreadFails) {
  const auto count_batch = [](UnitRange batch, const std::stop_token& stop) -> Uint128 {
    if (batch.first == 2) throw MachineError("fault");
    while (!stop.stop_requested()) std::this_thread::yield();
    return 0;
  };
  EXPECT_THROW(static_cast<void>(run_three(count_batch)), MachineError);
}

TEST(Workers, ProcessesOnOneMachineShareOutItsGpus) {
  EXPECT_THAT(share_of_devices({0, 1, 2, 3, 4}, 1, 2), ElementsAre(1, 3));
  EXPECT_THAT(share_of_devices({4, 6}, 2, 3), ElementsAre(4));
  EXPECT_THAT(share_of_devices({}, 1, 2), ElementsAre());
}

}  // namespace
}  // namespace nqueens
