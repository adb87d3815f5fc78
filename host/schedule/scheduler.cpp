#include "host/schedule/scheduler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace nqueens {
namespace {

using Kind = Device::Kind;

/// About how many CPU threads a GPU is worth.
constexpr std::uint64_t kGpuSpeedUp = 1000;
/// Any more, and a stop would lose too much.
constexpr std::uint64_t kMaxStretching = 32;
constexpr std::uint64_t kSamplesPerDoubling = 8;

}  // namespace

Scheduler::Scheduler(std::span<const UnitRange> units, SchedulerPolicy policy,
                     SchedulerObserver observer)
    : policy_(policy), observer_(std::move(observer)), rechecks_(policy.recheck_interval) {
  for (const UnitRange& stretch : units) {
    if (stretch.size > 0) untaken_.push_back(stretch);
    untaken_units_ += stretch.size;
  }
  total_units_ = untaken_units_;
}

WorkerId Scheduler::enrol(const Device& place) {
  const std::scoped_lock lock(mutex_);
  members_.push_back({rechecks_.add_worker(place)});
  counting_workers_ += place.kind == Kind::witness ? 0 : 1;
  return members_.size() - 1;
}

std::uint64_t Scheduler::batch_units(DeviceId place, BatchSize size) const {
  std::uint64_t units = size.wanted;
  if (rechecks_.place(place).kind == Kind::gpu) {
    units = std::clamp(policy_.gpu_batch_units, units, kMaxStretching * units);
  }
  if (policy_.sampling) {
    units = std::min(units, finished_.units / (kSamplesPerDoubling * counting_workers_));
  }
  // Batches shrink towards the end, so that the workers finish together.
  return std::max(size.least, std::min(units, untaken_units_ / (2 * counting_workers_)));
}

std::optional<UnitRange> Scheduler::take(WorkerId worker, BatchSize size) {
  const std::scoped_lock lock(mutex_);
  Member& member = members_.at(worker);
  if (failure_) return std::nullopt;
  if (const std::optional<Recheck> recheck = rechecks_.take_for(member.place)) {
    member.tasks.push_back({.units = recheck->record.units, .recheck = recheck});
    return recheck->record.units;
  }
  if (untaken_.empty() || rechecks_.place(member.place).kind == Kind::witness) return std::nullopt;

  const bool to_be_rechecked = rechecks_.begin_batch(member.place);
  std::uint64_t units = batch_units(member.place, size);
  if (to_be_rechecked && rechecks_.is_lone_gpu(member.place)) units /= kGpuSpeedUp;
  UnitRange& rest = untaken_.front();
  const UnitRange batch{rest.first, std::clamp<std::uint64_t>(units, 1, rest.size)};
  rest = {end_of(batch), rest.size - batch.size};
  if (rest.size == 0) untaken_.pop_front();
  untaken_units_ -= batch.size;
  member.tasks.push_back({batch, to_be_rechecked});
  return batch;
}

void Scheduler::finish(WorkerId worker, const Record& record) {
  const std::scoped_lock lock(mutex_);
  Member& member = members_.at(worker);
  const auto held = std::ranges::find(member.tasks, record.units, &Task::units);
  if (failure_ || held == member.tasks.end()) return;
  const Task task = *held;
  member.tasks.erase(held);
  if (task.recheck) {
    settle(*task.recheck, member.place, record.solutions);
  } else {
    finished_.add(record);
    if (observer_.on_record) observer_.on_record(worker, record);
    rechecks_.finish_batch(member.place, record, task.to_be_rechecked);
  }
  if (task.to_be_rechecked || all_counted() || failure_) changed_.notify_all();
}

void Scheduler::settle(const Recheck& recheck, DeviceId checker, Uint128 solutions) {
  if (solutions == recheck.record.solutions) {
    rechecks_.confirm(recheck);
    return;
  }
  // There is no telling which of the two is wrong.
  std::vector<UnitRange> doubtful = rechecks_.unconfirmed(recheck.origin);
  if (std::ranges::count(doubtful, recheck.record.units) == 0)
    doubtful.push_back(recheck.record.units);
  if (checker != recheck.origin) {
    for (const UnitRange& units : rechecks_.unconfirmed(checker)) doubtful.push_back(units);
  }
  if (observer_.on_withdrawal) observer_.on_withdrawal(doubtful);
  failure_ = fmt::format(
      "a device gave a wrong answer: for units {} to {}, {} counted {} and {} counted {}. What "
      "they "
      "have counted since they were last found right is discarded; check them before going on",
      recheck.record.units.first, end_of(recheck.record.units) - 1,
      rechecks_.place(recheck.origin).name, recheck.record.solutions, rechecks_.place(checker).name,
      solutions);
}

void Scheduler::lose(WorkerId worker, const std::string& why) {
  const std::scoped_lock lock(mutex_);
  Member& member = members_.at(worker);
  for (const Task& task : std::exchange(member.tasks, {})) {
    if (task.recheck) {
      rechecks_.give_back(*task.recheck);
    } else {
      untaken_.push_front(task.units);
      untaken_units_ += task.units.size;
    }
  }
  member.lost = true;
  rechecks_.remove_worker(member.place);
  if (rechecks_.place(member.place).kind == Kind::gpu && counting_workers_ > 1) {
    --counting_workers_;
    rechecks_.close(member.place);
    notes_.push_back(why + "; its work goes back on the queue");
  } else if (!failure_) {
    failure_ = why;
  }
  changed_.notify_all();
}

void Scheduler::distrust(WorkerId worker, const std::string& why) {
  const std::scoped_lock lock(mutex_);
  const DeviceId place = members_.at(worker).place;
  // A device that is known to be lost fails every check, and its last batch has had one elsewhere.
  if (std::ranges::any_of(members_,
                          [&](const Member& each) { return each.place == place && each.lost; }))
    return;
  if (observer_.on_withdrawal) observer_.on_withdrawal(rechecks_.unconfirmed(place));
  if (failure_) return;
  failure_ = fmt::format(
      "{} may have given wrong answers, and what it has counted since it was last found right is "
      "discarded. When checked again, {}",
      rechecks_.place(place).name, why);
}

bool Scheduler::await_work(WorkerId worker, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const DeviceId place = members_.at(worker).place;
  const bool counts = rechecks_.place(place).kind != Kind::witness;
  changed_.wait(lock, stop, [&] {
    return is_over() || rechecks_.has_one_for(place) || (counts && !untaken_.empty());
  });
  return !is_over() && !stop.stop_requested();
}

void Scheduler::note(const std::string& text) {
  const std::scoped_lock lock(mutex_);
  notes_.push_back(text);
}

void Scheduler::fail(const std::string& why) {
  const std::scoped_lock lock(mutex_);
  if (!failure_) failure_ = why;
  changed_.notify_all();
}

bool Scheduler::is_over() const {
  return failure_ || (all_counted() && rechecks_.outstanding() == 0);
}

bool Scheduler::only_witness_left() const {
  if (!all_counted()) return false;
  return std::ranges::none_of(members_, [this](const Member& member) {
    return rechecks_.place(member.place).kind != Kind::witness &&
           (!member.tasks.empty() || rechecks_.has_one_for(member.place));
  });
}

Scheduler::Status Scheduler::wait(std::chrono::milliseconds most, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const bool was_left_to_witness = only_witness_left();
  changed_.wait_for(lock, stop, most,
                    [&] { return is_over() || only_witness_left() != was_left_to_witness; });
  return {finished_, only_witness_left(), is_over(), failure_, std::exchange(notes_, {})};
}

bool Scheduler::has_gpus() const {
  const std::scoped_lock lock(mutex_);
  return rechecks_.has(Kind::gpu);
}

}  // namespace nqueens
