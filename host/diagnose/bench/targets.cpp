#include "host/diagnose/bench/targets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <span>

#include "host/engines/table.hpp"
#include "host/support/stopwatch.hpp"
#include "host/system/gpus.hpp"
#include "host/system/resources.hpp"

namespace nqueens::benchmarking {
namespace {

BenchTarget cpu_target(std::string_view place, int threads) {
  return {std::string(place), {Backend::cpu, threads}, 0, false, cpu_energy_counters()};
}

BenchTarget together(std::string_view place, std::span<const BenchTarget> gpus) {
  BenchTarget all{std::string(place), {Backend::cuda}};
  for (const BenchTarget& gpu : gpus) {
    all.resources.devices.push_back(gpu.resources.devices.front());
    all.start_up_seconds = std::max(all.start_up_seconds, gpu.start_up_seconds);
    all.energy.push_back(gpu.energy.front());
  }
  return all;
}

}  // namespace

std::string place_of(const GpuInfo& gpu) { return fmt::format("GPU {}", gpu.index); }

bool is_duplicate_gpu(const GpuList& list, std::string_view place) {
  std::set<std::string> models;
  return std::ranges::any_of(list.gpus, [&](const GpuInfo& gpu) {
    return gpu.problem.empty() && !models.insert(gpu.name).second && place == place_of(gpu);
  });
}

TargetList find_targets(const Resources& resources, bool scaling, const Nvml& nvml) {
  const Stopwatch since_start;
  TargetList list{chosen_gpus(resources), {}};
  list.targets.push_back(cpu_target(kOneThread, 1));
  const int threads = threads_of(resources);
  for (int some = 2; scaling && some < threads; some *= 2)
    list.targets.push_back(cpu_target(fmt::format("{} threads", some), some));
  if (threads > 1) list.targets.push_back(cpu_target(kAllThreads, threads));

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

  std::vector<BenchTarget> gpus;
  for (const GpuInfo& gpu : usable_gpus(list.gpus, resources)) {
    const Resources alone{.backend = Backend::cuda, .devices = {gpu.index}};
    gpus.push_back(
        {place_of(gpu), alone, ready_after[gpu.index], is_duplicate_gpu(list.gpus, place_of(gpu))});
    gpus.back().energy.push_back(gpu_energy_counter(nvml, gpu));
    list.targets.push_back(gpus.back());
  }
  for (std::size_t some = 2; scaling && some < gpus.size(); some *= 2)
    list.targets.push_back(together(fmt::format("{} GPUs", some), std::span(gpus).first(some)));
  if (gpus.size() > 1) list.targets.push_back(together(kAllGpus, gpus));
  nvml.name_driver(list.gpus);
  return list;
}

}  // namespace nqueens::benchmarking
