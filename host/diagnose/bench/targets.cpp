#include "host/diagnose/bench/targets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "cuda/runtime/devices.hpp"
#include "host/engines/table.hpp"
#include "host/support/stopwatch.hpp"
#include "host/system/gpus.hpp"
#include "host/system/resources.hpp"

namespace nqueens::benchmarking {
namespace {

BenchTarget cpu_target(std::string_view place, int threads) {
  return {std::string(place), {Backend::cpu, threads}};
}

}  // namespace

std::string place_of(const GpuInfo& gpu) { return fmt::format("GPU {}", gpu.index); }

bool is_duplicate_gpu(const GpuList& list, std::string_view place) {
  std::set<std::string> models;
  return std::ranges::any_of(list.gpus, [&](const GpuInfo& gpu) {
    return gpu.problem.empty() && !models.insert(gpu.name).second && place == place_of(gpu);
  });
}

TargetList find_targets(const Resources& resources) {
  const Stopwatch since_start;
  TargetList list{chosen_gpus(resources), {}};
  list.targets.push_back(cpu_target(kOneThread, 1));
  if (const int threads = threads_of(resources); threads > 1)
    list.targets.push_back(cpu_target(kAllThreads, threads));

  std::mutex mutex;
  std::map<int, double> ready_after;
  probe_gpus(list.gpus.gpus, [&](int device) {
    static_cast<void>(cuda::free_gpu_bytes(device));  // Creates the GPU's context.
    const double seconds = since_start.seconds();
    // Checking one engine is enough here, because each count checks its own engine.
    engine_info(Engine::backtrack).check_gpu(device);
    const std::scoped_lock lock(mutex);
    ready_after[device] = seconds;
  });

  BenchTarget all{std::string(kAllGpus), {Backend::cuda}};
  for (const GpuInfo& gpu : usable_gpus(list.gpus, resources)) {
    const double seconds = ready_after[gpu.index];
    const Resources alone{.backend = Backend::cuda, .devices = {gpu.index}};
    list.targets.push_back(
        {place_of(gpu), alone, seconds, is_duplicate_gpu(list.gpus, place_of(gpu))});
    all.resources.devices.push_back(gpu.index);
    all.start_up_seconds = std::max(all.start_up_seconds, seconds);
  }
  if (all.resources.devices.size() > 1) list.targets.push_back(all);
  return list;
}

}  // namespace nqueens::benchmarking
