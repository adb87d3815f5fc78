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

// A witness is far slower than the GPU that it checks, so the end waits for it only this long.
constexpr double kWitnessShare = 0.02;
constexpr double kLongestWitnessSeconds = 600;

Workers witness(const CountBatch& count_batch) {
  Workers workers;
  workers.push_back(timed_worker({"the CPU", Device::Kind::witness}, count_batch));
  return workers;
}

}  // namespace

Tally run_plan(Plan plan, std::span<const UnitRange> units, const Control& control,
               const RunSetup& setup) {
  std::uint64_t total = setup.units_before;
  for (const UnitRange& stretch : units) total += stretch.size;
  TimedStop stop(control.stop, std::nullopt);
  Scheduler scheduler(units, setup.policy, setup.observer);
  WorkerThreads crew(scheduler);
  crew.enrol(std::move(plan.workers));
  const auto dismiss = [](Cluster* cluster) { cluster->dismiss(); };
  std::unique_ptr<Cluster, decltype(dismiss)> cluster(setup.cluster);
  if (cluster) cluster->recruit(plan.engine, scheduler, [&stop] { stop.request(); });
  if (scheduler.has_gpus()) crew.enrol(witness(plan.witness));

  const Stopwatch watch;
  crew.start();
  const auto look = [&](milliseconds most) {
    Scheduler::Status status = scheduler.wait(most, stop.token());
    // Even on failure, so that withdrawals are saved whatever the workers do next.
    if (setup.on_tick) setup.on_tick();
    for (const std::string& note : status.notes) control.note(note);
    if (status.failure) throw MachineError(*status.failure);
    return status;
  };
  Scheduler::Status status = look(kTick);
  for (; !status.over && !status.only_witness_left && !stop.token().stop_requested();
       status = look(kTick)) {
    if (!control.on_progress) continue;
    control.on_progress(
        {setup.units_before + status.finished.units, total, watch.seconds(), setup.units_before});
  }
  const double patience = std::min(kWitnessShare * watch.seconds(), kLongestWitnessSeconds);
  for (milliseconds left(static_cast<long>(1000 * patience));
       !status.over && left.count() > 0 && !stop.token().stop_requested(); left -= kTick) {
    status = look(std::min(left, kTick));
  }

  cluster.reset();
  crew.stop_and_join();
  return look(milliseconds(0)).finished;
}

}  // namespace nqueens
