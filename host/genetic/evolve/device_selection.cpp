#include "host/genetic/evolve/device_selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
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
#include "host_device/genetic/local_search.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::genetic {
namespace {

constexpr double kCpuSecondsPerGene = 2e-9;
/// A generation on a GPU is a dozen launches and several waits, however small it is.
constexpr double kGpuSecondsPerGeneration = 5e-4;

/// A GPU is several times slower than a CPU core at any one local search, so it wins only with at
/// least this many searches for each CPU thread.
constexpr double kMinSearchesPerThread = 8;

/// The batch sizes that keep a thread or a GPU busy.
constexpr std::uint64_t kIslandsPerThread = 64;
constexpr std::uint64_t kIslandsPerGpu = 1 << 16;
/// Larger batches are no faster, and lose more work when a sweep is stopped.
constexpr double kBatchBytesPerThread = 16e6;
constexpr double kBatchBytesPerGpu = 1e9;

/// Whether the job's estimated time on the CPU outweighs the overheads of using a GPU.
bool gpus_are_worthwhile(const EvolveJob& job, int threads) {
  const double children = static_cast<double>(job.islands) *
                          static_cast<double>(job.scale.offspring.value_or(job.scale.population));
  const auto trials = static_cast<double>(likely_trials(job.scale.local_search, job.n));
  if (trials > 0 && children < kMinSearchesPerThread * threads) return false;
  const double effort = job.n + trials;
  const double seconds = kCpuSecondsPerGene * children * effort / threads;
  // A large population finds a solution in about N generations.
  const double children_of_run =
      children * static_cast<double>(job.islands_at_once) / static_cast<double>(job.islands);
  const double max_generations =
      std::min(static_cast<double>(job.scale.generations),
               static_cast<double>(job.scale.max_evaluations.value_or(~0ULL)) / children_of_run);
  const double generations =
      job.ends_when_solved ? std::min<double>(max_generations, job.n) : max_generations;
  return seconds > kGpuSecondsPerGeneration && seconds * (1 + generations) > kGpuStartSeconds;
}

/// Binary search for the largest number up to `high` that passes, or 0. If a number passes, every
/// smaller one must.
template <class Test>
std::uint64_t largest_passing(std::uint64_t high, Test passes) {
  std::uint64_t low = 0;
  while (low < high) {
    const std::uint64_t middle = high - ((high - low) / 2);
    if (passes(middle)) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low;
}

}  // namespace

DeviceSelection::DeviceSelection(const EvolveJob& job, const Resources& resources,
                                 const Control& control)
    : job_(job), threads_(threads_of(resources)) {
  if (requires_gpus(resources) ||
      (resources.backend == Backend::automatic && gpus_are_worthwhile(job, threads_))) {
    start_gpus(resources, control);
  }
  if (!devices_.empty() && !requires_gpus(resources) &&
      !fits(job.scale.population, job.islands_at_once)) {
    control.note("using the CPU: the population does not fit on a GPU");
    devices_.clear();
  }
  if (devices_.empty()) free_bytes_ = available_memory();
  require_room();
}

void DeviceSelection::start_gpus(const Resources& resources, const Control& control) {
  std::mutex mutex;
  std::map<int, double> free_bytes;
  const auto start = [&](int device) {
    check_against_cpu(device, job_.n, job_.fitness);
    const double free = cuda::free_gpu_bytes(device);
    const std::scoped_lock lock(mutex);
    free_bytes[device] = free;
  };
  std::vector<int> roomiest;
  for (const GpuInfo& gpu : trusted_gpus(resources, control, start)) roomiest.push_back(gpu.index);
  std::ranges::sort(roomiest, {},
                    [&](int device) { return std::pair(-free_bytes[device], device); });
  const auto use = [&](std::size_t count) {
    devices_.assign(roomiest.begin(), roomiest.begin() + static_cast<std::ptrdiff_t>(count));
    free_bytes_ = free_bytes[devices_.back()];
    std::ranges::sort(devices_);
    return fits(job_.scale.population, job_.islands_at_once);
  };
  // Cards get equal shares, so one that is short of memory is left out.
  const std::size_t most = std::min<std::size_t>(roomiest.size(), job_.islands);
  for (std::size_t count = most; count > 0; --count) {
    if (use(count)) return;
  }
  if (most > 0) use(most);  // For the message that nothing fits.
}

double DeviceSelection::offspring_for(std::uint64_t population) const {
  return static_cast<double>(
      job_.scale.offspring.value_or(population - std::min(population, job_.elites)));
}

double DeviceSelection::islands_per_device(std::uint64_t islands) const {
  return std::ceil(static_cast<double>(islands) /
                   std::max(1.0, static_cast<double>(devices_.size())));
}

double DeviceSelection::bytes_needed(std::uint64_t population, std::uint64_t islands) const {
  const Layout genome{.genes = static_cast<Index>(job_.n),
                      .local_search = job_.scale.local_search,
                      .constraints = job_.constraints};
  const auto parents = static_cast<double>(population);
  return devices_.empty()
             ? cpu_bytes_needed(genome, parents, offspring_for(population),
                                islands_per_device(islands), threads_, job_.compares_boards)
             : cuda::gpu_bytes_needed(genome, parents, offspring_for(population),
                                      islands_per_device(islands));
}

bool DeviceSelection::fits(std::uint64_t population, std::uint64_t islands) const {
  const double candidates = static_cast<double>(population) + offspring_for(population);
  return bytes_needed(population, islands) <= free_bytes_ &&
         candidates * (devices_.empty() ? 1 : islands_per_device(islands)) <= cuda::kMaxCandidates;
}

void DeviceSelection::require_room() const {
  const std::uint64_t wanted = job_.scale.population;
  const std::uint64_t islands = job_.islands_at_once;
  if (fits(wanted, islands)) return;
  const double needed = bytes_needed(wanted, islands);
  const std::uint64_t max_population =
      largest_passing(wanted, [&](std::uint64_t size) { return fits(size, islands); });
  throw MachineError(fmt::format(
      "a population of {}{} at N={} needs {}B of {}, and {}; {}", wanted,
      islands > 1 ? fmt::format(" on each of {} islands", islands) : "", job_.n,
      format_quantity(needed), devices_.empty() ? "memory" : "memory on each GPU",
      needed > free_bytes_ ? fmt::format("{}B is free", format_quantity(free_bytes_))
                           : "parents and children together must be under 2^31",
      max_population >= 2 ? fmt::format("the largest that would fit is {}", max_population)
                          : "none would fit with so many islands or offspring"));
}

std::uint64_t DeviceSelection::batch_size() const {
  const bool on_cpu = devices_.empty();
  const std::uint64_t enough =
      on_cpu ? kIslandsPerThread * threads_ : kIslandsPerGpu * devices_.size();
  const double enough_bytes = on_cpu ? kBatchBytesPerThread * threads_ : kBatchBytesPerGpu;
  const std::uint64_t population = job_.scale.population;
  return std::max<std::uint64_t>(1, largest_passing(enough, [&](std::uint64_t islands) {
                                   return fits(population, islands) &&
                                          (islands_per_device(islands) == 1 ||
                                           bytes_needed(population, islands) <= enough_bytes);
                                 }));
}

std::unique_ptr<Populations> DeviceSelection::make_populations(std::vector<Rules> rules) const {
  Layout layout = make_layout(job_.n, with_offspring(job_.scale, {.elites = job_.elites}));
  layout.constraints = job_.constraints;
  if (devices_.empty())
    return make_cpu_populations(layout, std::move(rules), job_.fitness, threads_);
  return split_populations(
      layout, rules, devices_.size(), [&](std::size_t part, const std::vector<Rules>& share) {
        return cuda::make_gpu_populations(devices_[part], layout, share, job_.fitness);
      });
}

}  // namespace nqueens::genetic
