#include "host/count/run.hpp"

#include <algorithm>
#include <chrono>
#include <memory>
#include <utility>

#include "host/schedule/crew.hpp"
#include "host/schedule/stopwatch.hpp"
#include "host/schedule/timed_stop.hpp"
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
  workers.push_back(timed_worker({"the CPU", Place::Kind::witness}, count_batch));
  return workers;
}

}  // namespace

Tally run_plan(Plan plan, std::span<const Stretch> units, const Control& control,
               const RunSetup& setup) {
  std::uint64_t total = setup.units_before;
  for (const Stretch& stretch : units) total += stretch.size;
  TimedStop stop(control.stop, std::nullopt);
  Scheduler scheduler(units, setup.policy, setup.observer);
  Crew crew(scheduler);
  crew.enrol(std::move(plan.workers));
  const auto dismiss = [](Cluster* cluster) { cluster->dismiss(); };
  std::unique_ptr<Cluster, decltype(dismiss)> cluster(setup.cluster);
  if (cluster) cluster->recruit(plan.engine, scheduler, [&stop] { stop.request(); });
  if (scheduler.has_gpus()) crew.enrol(witness(plan.witness));

  const Stopwatch watch;
  crew.start();
  const auto report = [&](const Scheduler::Status& status) {
    for (const std::string& note : status.notes) control.note(note);
    if (status.failure) throw MachineError(*status.failure);
  };
  for (bool waiting = true; waiting && !stop.token().stop_requested();) {
    const Scheduler::Status status = scheduler.wait(kTick, stop.token());
    report(status);
    if (setup.on_tick) setup.on_tick();
    waiting = !status.over && !status.only_witness_left;
    if (waiting && control.on_progress) {
      control.on_progress(
          {setup.units_before + status.finished.units, total, watch.seconds(), setup.units_before});
    }
  }
  const double patience = std::min(kWitnessShare * watch.seconds(), kLongestWitnessSeconds);
  report(scheduler.wait(milliseconds(static_cast<long>(1000 * patience)), stop.token()));

  cluster.reset();
  crew.stop_and_join();
  const Scheduler::Status last = scheduler.wait(milliseconds(0));
  report(last);
  return last.finished;
}

}  // namespace nqueens
