// Chooses the back end for a backtrack count, and makes its workers.
#include "host/count/plan.hpp"

#include <memory>
#include <utility>

#include "host/count/backtrack/cpu_count.hpp"
#include "host/count/backtrack/gpu_worker.hpp"
#include "host/count/backtrack/units.hpp"
#include "host/machine/gpus.hpp"
#include "host/machine/resources.hpp"
#include "host/schedule/stopwatch.hpp"

namespace nqueens {
namespace {

using backtrack::Units;

constexpr double kSampleSeconds = 0.002;

/// Times the first few units, which are a fair sample.
bool outlasts_gpu_start(const Units& units, int threads, const std::stop_token& stop) {
  const Stopwatch watch;
  std::uint64_t sampled = 0;
  while (watch.seconds() < kSampleSeconds || sampled == 0) {
    if (sampled == units.size()) return false;
    static_cast<void>(
        count_on_cpu(units, {sampled++, 1}, backtrack::cpu_depth(units.board_size()), stop));
  }
  const double seconds_a_unit = watch.seconds() / static_cast<double>(sampled);
  return seconds_a_unit * static_cast<double>(units.size()) / threads > kGpuStartSeconds;
}

}  // namespace

Plan plan_backtrack(int size, const CountOptions& options) {
  const Resources& resources = options.resources;
  const auto units = std::make_shared<const Units>(size);
  const int threads = threads_for(units->size(), resources);
  Plan plan{Engine::backtrack, Backend::cuda, units->size(), {}};

  if (insists_on_gpus(resources) || (resources.backend == Backend::automatic &&
                                     outlasts_gpu_start(*units, threads, options.control.stop))) {
    const int depth = options.depth.value_or(backtrack::gpu_depth(size));
    for (backtrack::Gpu& gpu : backtrack::start_gpus(resources, options.control)) {
      plan.workers.push_back(gpu_worker(std::move(gpu), units, depth));
    }
  }
  if (plan.workers.empty()) {
    const int depth = options.depth.value_or(backtrack::cpu_depth(size));
    plan.backend = Backend::cpu;
    plan.workers = cpu_workers(threads, [units, depth](Stretch batch, const std::stop_token& stop) {
      return count_on_cpu(*units, batch, depth, stop);
    });
  }
  return plan;
}

}  // namespace nqueens
