#include "host/schedule/scheduler.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <deque>
#include <map>
#include <utility>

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

/// Keeps records as a journal would.
struct Verdicts final : RecordLog {
  void add(DeviceId id, const Device& /*device*/, const Record& record) override {
    unconfirmed[id].push_back(record);
  }
  void confirm(DeviceId id, std::size_t records) override {
    for (; records > 0; --records, unconfirmed[id].pop_front())
      confirmed.add(unconfirmed[id].front());
  }
  void withdraw(DeviceId id, std::string_view /*why*/) override {
    for (const Record& record : std::exchange(unconfirmed[id], {})) withdrawn.add(record);
  }
  void withdraw_confirmed(DeviceId id, const Device& /*device*/,
                          std::string_view /*why*/) override {
    wholly_withdrawn.push_back(id);
  }

  std::vector<DeviceId> wholly_withdrawn;

  std::map<DeviceId, std::deque<Record>> unconfirmed;
  WorkTotals confirmed;
  WorkTotals withdrawn;
};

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

/// Runs until a recheck disagrees, because the first GPU lies from its 24th turn on.
struct Disputed {
  explicit Disputed(Device::Kind other_kind) {
    const WorkerId liar = scheduler.add_worker({"GPU 0", Device::Kind::gpu});
    const WorkerId other = scheduler.add_worker({"another", other_kind});
    for (int turn = 0; !status_of(scheduler).over; ++turn) {
      count_one(scheduler, liar, turn > 22);
      count_one(scheduler, other);
    }
    scheduler.report_end(liar);
    scheduler.report_end(other);
  }

  Verdicts log;
  Scheduler scheduler{kThousand, {.recheck_interval = 5}, {.log = &log}};
};

TEST(Scheduler, ATieBreakWithdrawsAllTheWorkOfTheLiarAndNoneOfTheOther) {
  for (const Device::Kind other : {Device::Kind::gpu, Device::Kind::cpu_checker}) {
    Disputed run(other);
    run.scheduler.resolve_dispute(status_of(run.scheduler).disputed.value().size);
    run.scheduler.close();
    EXPECT_THAT(status_of(run.scheduler).failure.value_or(""),
                AllOf(HasSubstr("wrong answer"), HasSubstr("another"),
                      HasSubstr("work of GPU 0 in this run")));
    EXPECT_THAT(run.log.wholly_withdrawn, ElementsAre(0));
    EXPECT_GE(run.log.confirmed.units, 150U);
    EXPECT_EQ(run.log.confirmed.solutions, run.log.confirmed.units);
    EXPECT_THAT(run.log.unconfirmed[0], ::testing::IsEmpty());
    EXPECT_THAT(run.log.unconfirmed[1], ::testing::IsEmpty());
  }
}

TEST(Scheduler, ATieThatIsNotBrokenWithdrawsBothDevices) {
  Disputed unsettled(Device::Kind::gpu);
  unsettled.scheduler.close();
  EXPECT_THAT(unsettled.log.wholly_withdrawn, ::testing::UnorderedElementsAre(0, 1));
  Disputed both_wrong(Device::Kind::gpu);
  both_wrong.scheduler.resolve_dispute(7);
  EXPECT_THAT(both_wrong.log.wholly_withdrawn, ::testing::UnorderedElementsAre(0, 1));
}

TEST(Scheduler, ALostDevicesUnconfirmedWorkIsWithdrawnEvenIfItWasTheLast) {
  for (const bool is_last : {true, false}) {
    Verdicts log;
    Scheduler scheduler(kThousand, {}, {.log = &log});
    const WorkerId liar = scheduler.add_worker({"GPU 0", Device::Kind::gpu});
    const WorkerId other =
        scheduler.add_worker({"another", is_last ? Device::Kind::cpu_checker : Device::Kind::gpu});
    for (int batch = 0; batch < 3; ++batch) count_one(scheduler, liar, true);
    scheduler.report_lost(liar, "it fell");
    EXPECT_EQ(log.withdrawn.units, 30U);
    while (count_one(scheduler, other)) {
    }
    EXPECT_EQ(status_of(scheduler).finished.solutions, is_last ? 0 : 1000);
  }
}

TEST(Scheduler, SaysThatItsWorkersHaveLeftThoughALastCheckHasRequeuedWork) {
  Scheduler scheduler(std::array{UnitRange{0, 20}});
  const WorkerId lost = scheduler.add_worker({"GPU 0", Device::Kind::gpu});
  const WorkerId sound = scheduler.add_worker({"GPU 1", Device::Kind::gpu});
  for (const WorkerId worker : {lost, sound}) count_one(scheduler, worker);
  for (const WorkerId worker : {lost, sound}) EXPECT_FALSE(scheduler.await_work(worker, {}));
  scheduler.report_end(sound);
  scheduler.report_lost(lost, "it fell");
  // Otherwise the caller would wait for ever, with no worker left to count that work.
  EXPECT_TRUE(status_of(scheduler).over);
  EXPECT_FALSE(status_of(scheduler).over);
  EXPECT_TRUE(scheduler.await_work(sound, {}));
}

TEST(Scheduler, ABatchThatAStopCutsShortIsHandedOutAgain) {
  Scheduler scheduler(kThousand);
  const WorkerId worker = scheduler.add_worker({"GPU 0", Device::Kind::gpu});
  ASSERT_TRUE(scheduler.take(worker, {.wanted = 10, .minimum = 10}));
  scheduler.report_end(worker);
  while (count_one(scheduler, worker)) {
  }
  EXPECT_EQ(status_of(scheduler).finished.units, 1000U);
}

TEST(Scheduler, ClosingConfirmsOnlyDevicesWhoseWorkersAllPassedTheirCheck) {
  Verdicts log;
  Scheduler scheduler(kThousand, {}, {.log = &log});
  std::vector<WorkerId> workers;
  for (const char* name : {"sound", "faulty", "silent", "silent"}) {
    workers.push_back(scheduler.add_worker({name, Device::Kind::gpu}));
    count_one(scheduler, workers.back());
  }
  scheduler.report_end(workers[0]);
  scheduler.report_lost(workers[1], "it is out of memory");
  scheduler.report_end(workers[2]);
  scheduler.close();
  EXPECT_EQ(log.confirmed.units, 10U);
  EXPECT_EQ(log.withdrawn.units, 10U);
  EXPECT_EQ(log.unconfirmed[2].size(), 2U);
}

TEST(Scheduler, EarlyRechecksConfirmHalfOfARunWheneverItIsKilled) {
  Verdicts log;
  Scheduler scheduler(std::array{UnitRange{0, 100'000}}, {.rechecks_early = true}, {.log = &log});
  const WorkerId worker = scheduler.add_worker({"thread 0", Device::Kind::cpu});
  ASSERT_TRUE(count_one(scheduler, worker));
  for (int batch = 0; batch < 500; ++batch) {
    ASSERT_TRUE(count_one(scheduler, worker));
    EXPECT_GE(2 * log.confirmed.units, status_of(scheduler).finished.units);
  }
}

}  // namespace
}  // namespace nqueens
