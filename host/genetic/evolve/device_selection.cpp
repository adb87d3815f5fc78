#include "host/genetic/evolve/device_selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>
#include <utility>

#include "cuda/genetic/gpu_populations.hpp"
#include "cuda/runtime/devices.hpp"
#include "host/genetic/evolve/cpu_populations.hpp"
#include "host/genetic/evolve/gpu_check.hpp"
#include "host/genetic/evolve/settings.hpp"
#include "host/genetic/evolve/split_populations.hpp"
#include "host/support/numbers.hpp"
#include "host/system/gpus.hpp"
#include "host/system/memory.hpp"
#include "host/system/resources.hpp"
#include "nqueens/detail/genetic/local_search.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::genetic {
namespace {

constexpr double kCpuSecondsPerGene = 4e-9;
/// A generation on a GPU is a dozen launches and several waits, however small it is.
constexpr double kGpuSecondsPerGeneration = 5e-4;

constexpr double kSearchesToOutrunAThread = 8;

constexpr std::uint64_t kPopulationsPerThread = 64;
constexpr std::uint64_t kPopulationsPerGpu = 1 << 16;
/// Batches larger than this gain nothing, and would lose more to a stop.
constexpr double kBatchBytesPerThread = 16e6;
constexpr double kBatchBytesPerGpu = 1e9;

bool gpus_would_pay(const Job& job, int threads) {
  const double children = static_cast<double>(job.demes) *
                          static_cast<double>(job.scale.offspring.value_or(job.scale.population));
  const auto trials = static_cast<double>(detail::likely_trials(job.scale.local_search, job.n));
  // A GPU is several times slower than a core at any one local search.
  if (trials > 0 && children < kSearchesToOutrunAThread * threads) return false;
  const double effort = job.n + trials;
  const double seconds = kCpuSecondsPerGene * children * effort / threads;
  // A large population finds a solution in about N generations.
  const auto most = static_cast<double>(job.scale.generations);
  const double generations = job.ends_when_solved ? std::min<double>(most, job.n) : most;
  return seconds > kGpuSecondsPerGeneration && seconds * (1 + generations) > kGpuStartSeconds;
}

/// The greatest number from 0 to `most` that passes, where every smaller one does too.
template <class Test>
std::uint64_t largest(std::uint64_t most, Test passes) {
  std::uint64_t least = 0;
  while (least < most) {
    const std::uint64_t middle = most - ((most - least) / 2);
    if (passes(middle)) {
      least = middle;
    } else {
      most = middle - 1;
    }
  }
  return least;
}

}  // namespace

DeviceSelection::DeviceSelection(const Job& job, const Resources& resources, const Control& control)
    : job_(job), threads_(threads_of(resources)) {
  if (insists_on_gpus(resources) ||
      (resources.backend == Backend::automatic && gpus_would_pay(job, threads_))) {
    take_gpus(resources, control);
  }
  if (!devices_.empty() && !insists_on_gpus(resources) &&
      !fits(job.scale.population, job.demes_at_once)) {
    control.note("using the CPU: the population does not fit on a GPU");
    devices_.clear();
  }
  if (devices_.empty()) free_bytes_ = available_memory();
  require_room();
}

void DeviceSelection::take_gpus(const Resources& resources, const Control& control) {
  std::mutex mutex;
  free_bytes_ = std::numeric_limits<double>::infinity();
  const auto start = [&](int device) {
    check_against_cpu(device);
    const double free = cuda::free_gpu_bytes(device);
    const std::scoped_lock lock(mutex);
    free_bytes_ = std::min(free_bytes_, free);
  };
  for (const GpuInfo& gpu : trusted_gpus(resources, control, start)) devices_.push_back(gpu.index);
  if (devices_.size() > job_.demes) devices_.resize(job_.demes);
}

double DeviceSelection::offspring_for(std::uint64_t population) const {
  return static_cast<double>(job_.scale.offspring.value_or(population));
}

double DeviceSelection::share_of(std::uint64_t demes) const {
  return std::ceil(static_cast<double>(demes) /
                   std::max(1.0, static_cast<double>(devices_.size())));
}

double DeviceSelection::bytes_needed(std::uint64_t population, std::uint64_t demes) const {
  const detail::Layout genome{.genes = static_cast<detail::Index>(job_.n),
                              .local_search = job_.scale.local_search};
  const auto parents = static_cast<double>(population);
  return devices_.empty()
             ? cpu_bytes_needed(genome, parents, offspring_for(population), share_of(demes),
                                threads_)
             : cuda::gpu_bytes_needed(genome, parents, offspring_for(population), share_of(demes));
}

bool DeviceSelection::fits(std::uint64_t population, std::uint64_t demes) const {
  const double candidates = static_cast<double>(population) + offspring_for(population);
  return bytes_needed(population, demes) <= free_bytes_ &&
         candidates * (devices_.empty() ? 1 : share_of(demes)) <= cuda::kMaxCandidates;
}

void DeviceSelection::require_room() const {
  const std::uint64_t wanted = job_.scale.population;
  const std::uint64_t demes = job_.demes_at_once;
  if (fits(wanted, demes)) return;
  const double needed = bytes_needed(wanted, demes);
  const std::uint64_t most = largest(wanted, [&](std::uint64_t size) { return fits(size, demes); });
  throw MachineError(
      fmt::format("a population of {}{} at N={} needs {}B of {}, and {}; {}", wanted,
                  demes > 1 ? fmt::format(" on each of {} islands", demes) : "", job_.n,
                  format_quantity(needed), devices_.empty() ? "memory" : "memory on each GPU",
                  needed > free_bytes_ ? fmt::format("{}B is free", format_quantity(free_bytes_))
                                       : "parents and children together must be under 2^31",
                  most >= 2 ? fmt::format("the largest that would fit is {}", most)
                            : "none would fit with so many islands or offspring"));
}

std::uint64_t DeviceSelection::batch_size() const {
  const bool on_cpu = devices_.empty();
  const std::uint64_t enough =
      on_cpu ? kPopulationsPerThread * threads_ : kPopulationsPerGpu * devices_.size();
  const double enough_bytes = on_cpu ? kBatchBytesPerThread * threads_ : kBatchBytesPerGpu;
  const std::uint64_t population = job_.scale.population;
  return std::max<std::uint64_t>(
      1, largest(enough, [&](std::uint64_t demes) {
        return fits(population, demes) &&
               (share_of(demes) == 1 || bytes_needed(population, demes) <= enough_bytes);
      }));
}

std::unique_ptr<detail::Populations> DeviceSelection::make_demes(
    std::vector<detail::Rules> rules) const {
  const detail::Layout layout = make_layout(job_.n, job_.scale);
  if (devices_.empty()) return make_cpu_demes(layout, std::move(rules), job_.fitness, threads_);
  return split_populations(layout, rules, devices_.size(),
                           [&](std::size_t part, const std::vector<detail::Rules>& share) {
                             return cuda::make_gpu_demes(devices_[part], layout, share,
                                                         job_.fitness);
                           });
}

}  // namespace nqueens::genetic
