#include "host/count/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <memory>
#include <optional>
#include <utility>

#include "host/schedule/worker_threads.hpp"
#include "host/support/numbers.hpp"
#include "host/support/stop.hpp"
#include "host/support/stopwatch.hpp"
#include "host/system/resources.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kTick{100};

// The CPU checker is far slower than the GPU that it checks. So once all units are counted, the run
// waits for it for at most this share of the time so far, and at most this many seconds.
constexpr double kCheckerWaitShare = 0.02;
constexpr double kMaxCheckerWaitSeconds = 600;

/// A run's length is first estimated after this share of `long_seconds`, or when it is cut short.
constexpr double kWarmUpShare = 0.005;

std::uint64_t units_in(std::span<const UnitRange> ranges) {
  std::uint64_t units = 0;
  for (const UnitRange& range : ranges) units += range.size;
  return units;
}

class Supervisor {
 public:
  Supervisor(Plan plan, std::span<const UnitRange> units, const Control& control,
             const RunSetup& setup)
      : plan_(std::move(plan)),
        workers_(plan_.workers.size()),
        units_(units_in(units)),
        control_(&control),
        setup_(&setup),
        stop_(control.stop, std::nullopt),
        scheduler_(units, setup.policy, setup.observer),
        remote_workers_(setup.remote_workers) {}
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;

  /// Confirms the work of the devices that passed their checks, even after a stop or an exception.
  ~Supervisor() {
    stop_workers();
    scheduler_.close();
  }

  WorkTotals run() {
    add_workers();
    watch_ = {};
    while (true) {
      threads_.start();
      supervise();
      stop_workers();
      const Scheduler::Status status = poll(milliseconds(0));
      if (status.all_counted || is_stopped()) return status.finished;
      // A GPU was lost in its last self-check, so the others go on with its unconfirmed work.
      if (!threads_.has(Device::Kind::gpu) && !threads_.has(Device::Kind::cpu)) {
        throw MachineError("a GPU failed its last check, and none is left to count its work again");
      }
    }
  }

 private:
  [[nodiscard]] bool is_stopped() const { return stop_.token().stop_requested(); }

  void add_workers() {
    threads_.add(std::move(plan_.workers));
    if (remote_workers_ != nullptr) {
      remote_workers_->connect(plan_, scheduler_, [this] { stop_.request(); });
      if (plan_.unusable_gpus.empty()) plan_.unusable_gpus = remote_workers_->unusable_gpus();
    }
    if (!plan_.make_cpu_counter || !scheduler_.has_gpus()) return;
    Workers checker;
    checker.push_back(
        timed_worker({"the CPU", Device::Kind::cpu_checker}, plan_.make_cpu_counter()));
    threads_.add(std::move(checker));
  }

  void stop_workers() {
    if (remote_workers_ != nullptr) std::exchange(remote_workers_, nullptr)->disconnect();
    threads_.stop_and_join();
  }

  void supervise() {
    Scheduler::Status status = poll(kTick);
    for (; !status.over && !status.only_cpu_checker_left && !is_stopped(); status = poll(kTick)) {
      if (!control_->on_progress) continue;
      const std::uint64_t before = setup_->units_before;
      control_->on_progress(
          {before + status.finished.units, before + units_, watch_.seconds(), before});
    }
    const double wait_seconds =
        std::min(kCheckerWaitShare * watch_.seconds(), kMaxCheckerWaitSeconds);
    for (milliseconds left(static_cast<long>(1000 * wait_seconds));
         !status.over && left.count() > 0 && !is_stopped(); left -= kTick) {
      status = poll(std::min(left, kTick));
    }
  }

  Scheduler::Status poll(milliseconds timeout) {
    Scheduler::Status status = scheduler_.wait(timeout, stop_.token());
    for (const std::string& note : status.notes) control_->note(note);
    if (status.disputed) {
      stop_workers();
      scheduler_.resolve_dispute(break_tie(*status.disputed));
      return poll(milliseconds(0));
    }
    const double seconds = expected_seconds(status);
    // Tick before throwing, so that withdrawals reach the journal whatever the workers do next.
    if (setup_->on_tick) setup_->on_tick(seconds > setup_->long_seconds);
    if (status.failure) throw MachineError(*status.failure);
    if (setup_->refuses_idle_gpus && !plan_.unusable_gpus.empty() &&
        seconds - watch_.seconds() > setup_->long_seconds) {
      throw MachineError(fmt::format(
          "this count would take about {} with a GPU idle: {}. To use the CPU anyway, give "
          "--backend cpu",
          format_duration(seconds), plan_.unusable_gpus));
    }
    return status;
  }

  /// The estimated time for all the units, or 0 if it is too soon to say. It errs low, by assuming
  /// that each worker has nearly finished another unit.
  [[nodiscard]] double expected_seconds(const Scheduler::Status& status) const {
    const double seconds = watch_.seconds();
    if (status.finished.units + workers_ == 0) return 0;
    if (seconds < kWarmUpShare * setup_->long_seconds && !is_stopped() && !status.failure) return 0;
    return seconds * static_cast<double>(units_) /
           static_cast<double>(std::min(units_, status.finished.units + workers_));
  }

  /// Counts the units on all cores. Returns nothing if that is stopped, or fails.
  [[nodiscard]] std::optional<Uint128> break_tie(UnitRange units) const {
    if (!plan_.make_cpu_counter) return std::nullopt;
    control_->note(
        fmt::format("two devices disagree about units {} to {}; breaking the tie on the CPU",
                    units.first, end_of(units) - 1));
    try {
      const WorkTotals counted =
          run_plan({.workers = cpu_workers(threads_for(units.size, {}), plan_.make_cpu_counter)},
                   std::array{units}, {.stop = stop_.token()});
      return counted.units == units.size ? std::optional(counted.solutions) : std::nullopt;
    } catch (const MachineError&) {
      return std::nullopt;
    }
  }

  Plan plan_;
  std::uint64_t workers_;
  std::uint64_t units_;
  const Control* control_;
  const RunSetup* setup_;
  TimedStop stop_;
  Scheduler scheduler_;
  WorkerThreads threads_{scheduler_};
  RemoteWorkers* remote_workers_;  ///< Null once they are disconnected.
  Stopwatch watch_;
};

}  // namespace

WorkTotals run_plan(Plan plan, std::span<const UnitRange> units, const Control& control,
                    const RunSetup& setup) {
  return Supervisor(std::move(plan), units, control, setup).run();
}

}  // namespace nqueens
