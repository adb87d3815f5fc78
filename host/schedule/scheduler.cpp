#include "host/schedule/scheduler.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

namespace nqueens {
namespace {

/// About how many times faster a GPU is than a CPU thread.
constexpr std::uint64_t kGpuSpeedUp = 1000;
/// A GPU's batch is at most this multiple of the size that its worker wants. A stop would lose too
/// much work from a larger one.
constexpr std::uint64_t kMaxGpuBatchGrowth = 32;
/// When sampling, each worker takes about this many batches while the finished units double.
constexpr std::uint64_t kSamplesPerDoubling = 8;

}  // namespace

std::uint64_t grown_gpu_batch(std::uint64_t wanted, const SchedulerPolicy& policy) {
  return std::clamp(policy.gpu_batch_units, wanted, kMaxGpuBatchGrowth * wanted);
}

Scheduler::Scheduler(std::span<const UnitRange> units, SchedulerPolicy policy,
                     SchedulerObserver observer)
    : policy_(std::move(policy)),
      observer_(std::move(observer)),
      rechecks_(policy_.recheck_interval, policy_.rechecks_early, policy_.first_batch) {
  for (const UnitRange& range : units) {
    if (range.size > 0) untaken_.push_back(range);
    untaken_units_ += range.size;
  }
  total_units_ = untaken_units_;
}

WorkerId Scheduler::add_worker(const Device& device) {
  const std::scoped_lock lock(mutex_);
  workers_.push_back({rechecks_.add_worker(device)});
  counting_workers_ += device.kind == Device::Kind::cpu_checker ? 0 : 1;
  return workers_.size() - 1;
}

std::uint64_t Scheduler::batch_units(DeviceId device, BatchSize size) const {
  std::uint64_t units = size.wanted;
  if (rechecks_.device(device).kind == Device::Kind::gpu) units = grown_gpu_batch(units, policy_);
  if (policy_.sampling) {
    units = std::min(units, finished_.units / (kSamplesPerDoubling * counting_workers_));
  }
  // Batches shrink towards the end, so that the workers finish together.
  return std::max(size.minimum, std::min(units, untaken_units_ / (2 * counting_workers_)));
}

std::optional<UnitRange> Scheduler::take(WorkerId worker, BatchSize size) {
  const std::scoped_lock lock(mutex_);
  WorkerState& state = workers_.at(worker);
  if (failure_) return std::nullopt;
  if (const std::optional<Recheck> recheck = rechecks_.take_for(state.device)) {
    state.assignments.push_back({.units = recheck->record.units, .recheck = recheck});
    return recheck->record.units;
  }
  if (policy_.is_out_of_time && finished_.units > 0 && policy_.is_out_of_time()) {
    untaken_.clear();
    total_units_ -= std::exchange(untaken_units_, 0);
    changed_.notify_all();
  }
  if (untaken_.empty() || rechecks_.device(state.device).kind == Device::Kind::cpu_checker)
    return std::nullopt;

  const bool to_be_rechecked = rechecks_.begin_batch(state.device);
  std::uint64_t units = batch_units(state.device, size);
  // The CPU checker will recount this batch, so make it small enough for one CPU thread.
  if (to_be_rechecked && rechecks_.is_lone_gpu(state.device)) units /= kGpuSpeedUp;
  return state.assignments.emplace_back(Assignment{take_untaken(units), to_be_rechecked}).units;
}

UnitRange Scheduler::take_untaken(std::uint64_t units) {
  UnitRange& rest = untaken_.front();
  const UnitRange taken{rest.first, std::clamp<std::uint64_t>(units, 1, rest.size)};
  rest = {end_of(taken), rest.size - taken.size};
  if (rest.size == 0) untaken_.pop_front();
  untaken_units_ -= taken.size;
  return taken;
}

std::vector<UnitRange> Scheduler::lend(std::uint64_t parts, std::uint64_t minimum) {
  const std::scoped_lock lock(mutex_);
  std::vector<UnitRange> lent;
  std::uint64_t wanted = std::max({untaken_units_ / parts, minimum, std::uint64_t{1}});
  while (!failure_ && !untaken_.empty() && wanted > 0)
    wanted -= lent.emplace_back(take_untaken(wanted)).size;
  std::ranges::sort(lent, {}, &UnitRange::first);
  return lent;
}

void Scheduler::add_checked(WorkerId worker, std::span<const Record> records) {
  const std::scoped_lock lock(mutex_);
  if (failure_) return;
  const DeviceId device = workers_.at(worker).device;
  for (const Record& record : records) {
    finished_.add(record);
    if (observer_.log != nullptr) observer_.log->add(device, rechecks_.device(device), record);
  }
  if (observer_.log != nullptr) observer_.log->confirm(device, records.size());
  changed_.notify_all();
}

void Scheduler::take_back(std::span<const UnitRange> lent) {
  const std::scoped_lock lock(mutex_);
  for (const UnitRange units : lent) requeue(units);
}

void Scheduler::finish(WorkerId worker, const Record& record) {
  const std::scoped_lock lock(mutex_);
  WorkerState& state = workers_.at(worker);
  const auto held = std::ranges::find(state.assignments, record.units, &Assignment::units);
  if (failure_ || held == state.assignments.end()) return;
  const Assignment assignment = *held;
  state.assignments.erase(held);
  if (assignment.recheck) {
    compare_recheck(*assignment.recheck, state.device, record.solutions);
  } else {
    finished_.add(record);
    if (observer_.on_record) observer_.on_record(worker, record);
    if (observer_.log != nullptr)
      observer_.log->add(state.device, rechecks_.device(state.device), record);
    rechecks_.finish_batch(state.device, record, assignment.to_be_rechecked);
  }
  if (assignment.to_be_rechecked || all_counted() || failure_) changed_.notify_all();
}

void Scheduler::compare_recheck(const Recheck& recheck, DeviceId checker, Uint128 solutions) {
  if (rechecks_.is_obsolete(recheck)) return;
  if (solutions == recheck.record.solutions) {
    const std::size_t confirmed = rechecks_.confirm(recheck);
    if (observer_.log != nullptr) observer_.log->confirm(recheck.origin, confirmed);
    return;
  }
  dispute_ = {recheck, checker, solutions};
  failure_ = "two devices disagree";  // `resolve_dispute` says more.
}

void Scheduler::resolve_dispute(std::optional<Uint128> tie_break) {
  const std::scoped_lock lock(mutex_);
  if (!dispute_) return;
  const auto [recheck, checker, solutions] = *dispute_;
  dispute_.reset();
  const std::string counts = fmt::format(
      "for units {} to {}, {} counted {} and {} counted {}; {}", recheck.record.units.first,
      end_of(recheck.record.units) - 1, rechecks_.device(recheck.origin).name,
      recheck.record.solutions, rechecks_.device(checker).name, solutions,
      tie_break ? fmt::format("a third count, on the CPU, gives {}", *tie_break)
                : "a third count did not finish");
  std::set<std::string> faulty;
  for (const auto& [device, counted] :
       {std::pair{recheck.origin, recheck.record.solutions}, {checker, solutions}}) {
    if (counted == tie_break) continue;
    withdraw_all(device, counts);
    faulty.insert(rechecks_.device(device).name);
  }
  failure_ = fmt::format(
      "a device gave a wrong answer: {}. All the work of {} in this run is discarded; check the "
      "hardware before going on",
      counts, fmt::join(faulty, " and "));
}

void Scheduler::requeue(UnitRange units) {
  untaken_.push_front(units);
  untaken_units_ += units.size;
}

void Scheduler::withdraw(DeviceId device, std::string_view why) {
  const std::vector<Record> records = rechecks_.withdraw(device);
  if (observer_.log != nullptr && !records.empty()) observer_.log->withdraw(device, why);
  for (const Record& record : records) {
    finished_.subtract(record);
    requeue(record.units);
  }
  for (WorkerState& state : workers_) {
    if (state.device == device) take_back_assignments(state);
  }
}

void Scheduler::take_back_assignments(WorkerState& state) {
  for (const Assignment& assignment : std::exchange(state.assignments, {})) {
    if (assignment.recheck) {
      rechecks_.give_back(*assignment.recheck);
    } else {
      if (assignment.to_be_rechecked) rechecks_.cancel_planned_recheck(state.device);
      requeue(assignment.units);
    }
  }
  changed_.notify_all();
}

// Confirmed records go too: only a sample of them was rechecked, and the fault may have missed it.
void Scheduler::withdraw_all(DeviceId device, std::string_view why) {
  withdraw(device, why);
  if (observer_.log != nullptr)
    observer_.log->withdraw_confirmed(device, rechecks_.device(device), why);
}

void Scheduler::report_lost(WorkerId worker, const std::string& why) {
  const std::scoped_lock lock(mutex_);
  WorkerState& state = workers_.at(worker);
  state.ended = true;
  rechecks_.remove_worker(state.device);
  // A device often miscounts before it fails, and it can no longer check itself.
  withdraw(state.device, why);
  // The count survives the loss of a GPU's worker if other workers remain. Any other loss ends it.
  if (rechecks_.device(state.device).kind == Device::Kind::gpu && counting_workers_ > 1) {
    --counting_workers_;
    notes_.push_back(why + "; its work goes back on the queue");
  } else if (!failure_) {
    failure_ = why;
  }
}

void Scheduler::report_end(WorkerId worker) {
  const std::scoped_lock lock(mutex_);
  workers_.at(worker).ended = true;
  // It may have been stopped in the middle of a batch, and the run may yet go on.
  take_back_assignments(workers_[worker]);
}

void Scheduler::report_miscount(WorkerId worker, const std::string& fault) {
  const std::scoped_lock lock(mutex_);
  workers_.at(worker).ended = true;
  const DeviceId device = workers_[worker].device;
  withdraw_all(device, fault);
  if (failure_) return;
  failure_ = fmt::format(
      "{} gives wrong answers, and all that it counted in this run is discarded. When checked "
      "again, {}",
      rechecks_.device(device).name, fault);
}

void Scheduler::close() {
  resolve_dispute(std::nullopt);
  const std::scoped_lock lock(mutex_);
  std::vector<bool> is_unchecked(rechecks_.devices());
  for (const WorkerState& state : workers_) {
    if (!state.ended) is_unchecked[state.device] = true;
  }
  for (DeviceId device = 0; device < rechecks_.devices(); ++device) {
    if (is_unchecked[device]) continue;
    const std::size_t records = rechecks_.confirm_all(device);
    if (observer_.log != nullptr) observer_.log->confirm(device, records);
  }
}

bool Scheduler::await_work(WorkerId worker, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  workers_.at(worker).ended = false;  // It may have been started again.
  const DeviceId device = workers_[worker].device;
  const bool counts = rechecks_.device(device).kind != Device::Kind::cpu_checker;
  changed_.wait(lock, stop, [&] {
    return is_over() || rechecks_.has_recheck_for(device) || (counts && !untaken_.empty());
  });
  if (is_over()) has_dismissed_a_worker_ = true;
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

bool Scheduler::only_cpu_checker_left() const {
  if (!all_counted()) return false;
  return std::ranges::none_of(workers_, [this](const WorkerState& state) {
    return !state.ended && rechecks_.device(state.device).kind != Device::Kind::cpu_checker &&
           (!state.assignments.empty() || rechecks_.has_recheck_for(state.device));
  });
}

Scheduler::Status Scheduler::wait(std::chrono::milliseconds timeout, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const bool was_left_to_checker = only_cpu_checker_left();
  changed_.wait_for(lock, stop, timeout, [&] {
    return has_dismissed_a_worker_ || is_over() || only_cpu_checker_left() != was_left_to_checker;
  });
  return {finished_,
          all_counted(),
          only_cpu_checker_left(),
          std::exchange(has_dismissed_a_worker_, false) || is_over(),
          failure_,
          std::exchange(notes_, {}),
          dispute_ ? std::optional(dispute_->recheck.record.units) : std::nullopt};
}

std::uint64_t Scheduler::units_left() const {
  const std::scoped_lock lock(mutex_);
  return total_units_ - finished_.units;
}

bool Scheduler::has_gpus() const {
  const std::scoped_lock lock(mutex_);
  return rechecks_.has(Device::Kind::gpu);
}

}  // namespace nqueens
