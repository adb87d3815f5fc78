#include "bench/simulated_cluster.hpp"

#include <array>
#include <cmath>
#include <functional>
#include <queue>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "host/schedule/batch_sizer.hpp"
#include "host/schedule/scheduler.hpp"

namespace bench {
namespace {

// Roughly the number of units of N=26, and the time that one takes on a fast GPU.
constexpr std::uint64_t kUnits = 2'600'000;
constexpr double kUnitSeconds = 0.05;
constexpr double kBatchSeconds = 0.25;
constexpr double kRequestSeconds = 0.001;
constexpr double kIdleSeconds = 0.01;

struct SimulatedGpu {
  double slowness;
  nqueens::BatchSizer sizer{};
  std::optional<nqueens::UnitRange> batch{};
};

}  // namespace

ClusterUse simulate_cluster(int workers) {
  std::mt19937_64 random(workers);
  std::uint64_t records = 0;
  nqueens::Scheduler scheduler(std::array{nqueens::UnitRange{0, kUnits}}, {},
                               {[&](nqueens::WorkerId, const nqueens::Record&) { ++records; }});
  std::vector<SimulatedGpu> gpus;
  using Event = std::pair<double, nqueens::WorkerId>;
  std::priority_queue<Event, std::vector<Event>, std::greater<>> events;
  for (int i = 0; i < workers; ++i) {
    events.emplace(0, scheduler.add_worker({std::to_string(i), nqueens::Device::Kind::gpu}));
    gpus.push_back({std::pow(10, std::uniform_real_distribution()(random))});
  }

  double now = 0;
  double busy_seconds = 0;
  double batches = 0;
  for (bool over = false; !over;) {
    const nqueens::WorkerId id = events.top().second;
    now = events.top().first;
    events.pop();
    SimulatedGpu& worker = gpus[id];
    const bool was_busy = worker.batch.has_value();
    if (worker.batch) scheduler.finish(id, {*worker.batch, 0});
    worker.batch = scheduler.take(id, {.wanted = worker.sizer.units_for(kBatchSeconds)});
    double seconds = kIdleSeconds;
    if (worker.batch) {
      std::gamma_distribution cost(static_cast<double>(worker.batch->size), kUnitSeconds);
      seconds = cost(random) * worker.slowness;
      worker.sizer.record(worker.batch->size, seconds);
      busy_seconds += seconds;
      ++batches;
    } else if (was_busy) {
      over = scheduler.wait({}).over;
    }
    events.emplace(now + seconds + kRequestSeconds, id);
  }
  return {now, busy_seconds / now / workers, 1 - (static_cast<double>(records) / batches)};
}

}  // namespace bench
