#include "host/bench/sites.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "cuda/runtime/devices.hpp"
#include "host/count/backtrack/gpu_check.hpp"
#include "host/machine/gpus.hpp"
#include "host/machine/resources.hpp"
#include "host/schedule/stopwatch.hpp"

namespace nqueens::benchmarking {

std::string place_of(const GpuInfo& gpu) { return fmt::format("GPU {}", gpu.index); }

Survey survey_sites(const Resources& resources) {
  const Stopwatch since_start;
  Survey survey{chosen_gpus(resources), {{std::string(kOneThread), {Backend::cpu, 1}}}};
  if (const int threads = threads_of(resources); threads > 1)
    survey.sites.push_back({std::string(kAllThreads), {Backend::cpu, threads}});

  std::mutex mutex;
  std::map<int, double> ready_after;
  try_out(survey.gpus.gpus, [&](int device) {
    static_cast<void>(cuda::free_gpu_bytes(device));
    const double seconds = since_start.seconds();
    static_cast<void>(backtrack::checked_counters(device));
    const std::scoped_lock lock(mutex);
    ready_after[device] = seconds;
  });

  Site all{std::string(kAllGpus), {Backend::cuda}};
  for (const GpuInfo& gpu : usable_gpus(survey.gpus, resources)) {
    const double seconds = ready_after[gpu.index];
    survey.sites.push_back({place_of(gpu), {Backend::cuda, std::nullopt, {gpu.index}}, seconds});
    all.resources.devices.push_back(gpu.index);
    all.start_up_seconds = std::max(all.start_up_seconds, seconds);
  }
  if (all.resources.devices.size() > 1) survey.sites.push_back(all);
  return survey;
}

}  // namespace nqueens::benchmarking
