#include "host/count/plan.hpp"

#include <memory>
#include <utility>

#include "host/count/method.hpp"
#include "host/machine/gpus.hpp"
#include "host/machine/resources.hpp"
#include "host/schedule/stopwatch.hpp"

namespace nqueens {
namespace {

constexpr double kSampleSeconds = 0.002;
/// No CPU counts this in a second, and one unit of it may take that long.
constexpr int kAlwaysLong = 23;

/// See docs/performance.md. A depth means something only to the backtrack engine.
Engine faster_engine(int size, Backend backend, const CountOptions& options) {
  const bool join_wins = backend == Backend::cuda ? size >= 22 : size >= 18 || size == 16;
  return join_wins && !options.depth ? Engine::join : Engine::backtrack;
}

std::unique_ptr<Method> method_for(int size, Backend backend, const CountOptions& options) {
  const Engine engine =
      options.engine == Engine::automatic ? faster_engine(size, backend, options) : options.engine;
  if (engine == Engine::reference) return reference_method(size, options);
  return engine == Engine::join ? join_method(size, options) : backtrack_method(size, options);
}

/// Times the first few units, which are a fair sample.
bool outlasts_gpu_start(const Method& method, int threads, const std::stop_token& stop) {
  const CountBatch count_batch = method.cpu_counter(threads);
  const Stopwatch watch;
  std::uint64_t sampled = 0;
  while (watch.seconds() < kSampleSeconds || sampled == 0) {
    if (sampled == method.units()) return false;
    static_cast<void>(count_batch({sampled++, 1}, stop));
  }
  const double seconds_a_unit = watch.seconds() / static_cast<double>(sampled);
  return seconds_a_unit * static_cast<double>(method.units()) / threads > kGpuStartSeconds;
}

}  // namespace

Plan plan_count(int size, const CountOptions& options) {
  const Resources& resources = options.resources;
  const std::unique_ptr<Method> on_cpu = method_for(size, Backend::cpu, options);
  const int threads = threads_for(on_cpu->units(), resources);
  const bool is_free_to_choose =
      resources.backend == Backend::automatic && options.engine != Engine::reference;
  if (insists_on_gpus(resources) ||
      (is_free_to_choose &&
       (size >= kAlwaysLong || outlasts_gpu_start(*on_cpu, threads, options.control.stop)))) {
    const std::unique_ptr<Method> on_gpus = method_for(size, Backend::cuda, options);
    if (Workers workers = on_gpus->gpu_workers(); !workers.empty()) {
      return {on_gpus->engine(), Backend::cuda, on_gpus->units(), std::move(workers)};
    }
  }
  Plan plan{on_cpu->engine(), Backend::cpu, on_cpu->units(), {}};
  for (int i = 0; i < threads; ++i)
    plan.workers.push_back(cpu_worker(on_cpu->cpu_counter(threads)));
  return plan;
}

}  // namespace nqueens
