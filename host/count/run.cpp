#include "host/count/run.hpp"

#include <algorithm>
#include <chrono>
#include <memory>
#include <utility>

#include "host/schedule/worker_threads.hpp"
#include "host/support/stopwatch.hpp"
#include "host/support/timed_stop.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kTick{100};

// The CPU checker is far slower than the GPU that it checks. So once all units are counted, the run
// waits for it for at most this share of the time so far, and at most this many seconds.
constexpr double kCheckerWaitShare = 0.02;
constexpr double kMaxCheckerWaitSeconds = 600;

Workers cpu_checker_worker(const CountBatch& count_batch) {
  Workers workers;
  workers.push_back(timed_worker({"the CPU", Device::Kind::cpu_checker}, count_batch));
  return workers;
}

}  // namespace

WorkTotals run_plan(Plan plan, std::span<const UnitRange> units, const Control& control,
                    const RunSetup& setup) {
  std::uint64_t total = setup.units_before;
  for (const UnitRange& range : units) total += range.size;
  TimedStop stop(control.stop, std::nullopt);
  Scheduler scheduler(units, setup.policy, setup.observer);
  // A scope guard: however the run ends, sound devices keep their work once all threads have
  // joined.
  const auto close = [](Scheduler* finished) { finished->close(); };
  const std::unique_ptr<Scheduler, decltype(close)> closer(&scheduler);
  WorkerThreads threads(scheduler);
  threads.add(std::move(plan.workers));
  // A scope guard: the remote workers must be disconnected before the scheduler is destroyed.
  const auto disconnect = [](RemoteWorkers* remote_workers) { remote_workers->disconnect(); };
  std::unique_ptr<RemoteWorkers, decltype(disconnect)> remote_workers(setup.remote_workers);
  if (remote_workers) remote_workers->connect(plan.engine, scheduler, [&stop] { stop.request(); });
  if (scheduler.has_gpus()) threads.add(cpu_checker_worker(plan.cpu_recheck));

  const Stopwatch watch;
  threads.start();
  const auto poll = [&](milliseconds timeout) {
    Scheduler::Status status = scheduler.wait(timeout, stop.token());
    // Tick before throwing, so that withdrawals reach the journal whatever the workers do next.
    if (setup.on_tick) setup.on_tick();
    for (const std::string& note : status.notes) control.note(note);
    if (status.failure) throw MachineError(*status.failure);
    return status;
  };
  Scheduler::Status status = poll(kTick);
  for (; !status.over && !status.only_cpu_checker_left && !stop.token().stop_requested();
       status = poll(kTick)) {
    if (!control.on_progress) continue;
    control.on_progress(
        {setup.units_before + status.finished.units, total, watch.seconds(), setup.units_before});
  }
  const double wait_seconds = std::min(kCheckerWaitShare * watch.seconds(), kMaxCheckerWaitSeconds);
  for (milliseconds left(static_cast<long>(1000 * wait_seconds));
       !status.over && left.count() > 0 && !stop.token().stop_requested(); left -= kTick) {
    status = poll(std::min(left, kTick));
  }

  remote_workers.reset();
  threads.stop_and_join();
  return poll(milliseconds(0)).finished;
}

}  // namespace nqueens
