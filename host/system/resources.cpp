#include "host/system/resources.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "host/system/cpu.hpp"
#include "host/system/gpus.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {

void validate(const Resources& resources) {
  if (const int threads = resources.threads.value_or(1); threads < 1 || threads > kMaxThreads) {
    throw InputError(
        fmt::format("threads must be a whole number from 1 to {}, not {}", kMaxThreads, threads));
  }
  const std::vector<int>& devices = resources.devices;
  if (resources.backend == Backend::cpu && !devices.empty()) {
    throw InputError(fmt::format("the cpu back end cannot use devices {}; choose cuda or auto",
                                 fmt::join(devices, ",")));
  }
  for (const int device : devices) {
    if (std::ranges::count(devices, device) > 1) {
      throw InputError(fmt::format("device {} is named twice; name each once", device));
    }
  }
}

void validate_for_cpu(const Resources& resources, std::string_view job) {
  validate(resources);
  if (requires_gpus(resources)) {
    throw InputError(fmt::format("{} runs on the CPU only; leave out cuda and devices", job));
  }
}

void validate_time_limit(std::optional<double> seconds) {
  if (seconds && (std::isnan(*seconds) || *seconds <= 0)) {
    throw InputError(fmt::format("the time limit must be above 0 seconds, not {}", *seconds));
  }
}

int threads_of(const Resources& resources) {
  return resources.threads ? *resources.threads : usable_cores();
}

int threads_for(std::uint64_t units, const Resources& resources) {
  return static_cast<int>(std::min<std::uint64_t>(threads_of(resources), units));
}

}  // namespace nqueens
