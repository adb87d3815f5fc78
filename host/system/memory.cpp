#include "host/system/memory.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <string>

#include "host/support/numbers.hpp"
#include "host/system/cgroups.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

constexpr double kUnlimited = std::numeric_limits<double>::infinity();

std::optional<double> number_in(const std::filesystem::path& path) {
  double number = 0;
  return std::ifstream(path) >> number ? std::optional(number) : std::nullopt;
}

/// The number after `key` in a file of keys and numbers, such as /proc/meminfo.
std::optional<double> number_after(const std::filesystem::path& path, std::string_view key) {
  std::ifstream file(path);
  for (std::string word; file >> word;) {
    if (double number = 0; word == key && file >> number) return number;
  }
  return std::nullopt;
}

double free_address_space() {
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return kUnlimited;
  return static_cast<double>(limit.rlim_cur) -
         (1024 * number_after("/proc/self/status", "VmSize:").value_or(0));
}

/// The names of a cgroup's files, and the prefix of the keys that count its descendants too.
struct CgroupFiles {
  const char* limit;
  const char* usage;
  std::string prefix;
};

}  // namespace

double total_memory() { return 1024 * number_after("/proc/meminfo", "MemTotal:").value_or(0); }

double free_in_cgroup(const std::filesystem::path& folder) {
  for (const CgroupFiles& files : {CgroupFiles{"memory.max", "memory.current", ""},
                                   {"memory.limit_in_bytes", "memory.usage_in_bytes", "total_"}}) {
    const std::optional<double> limit = number_in(folder / files.limit);
    if (!limit) continue;
    double used = number_in(folder / files.usage).value_or(0);
    // Cached files count as used, but the kernel drops them when memory is needed.
    for (const char* cache : {"active_file", "inactive_file"}) {
      used -= number_after(folder / "memory.stat", files.prefix + cache).value_or(0);
    }
    return std::clamp(*limit - used, 0.0, *limit);
  }
  return kUnlimited;
}

double available_memory() {
  static const std::vector<std::filesystem::path> kGroups = cgroup_folders("memory");
  double bytes =
      std::min(1024 * number_after("/proc/meminfo", "MemAvailable:").value_or(kUnlimited),
               std::max(0.0, free_address_space()));
  for (const std::filesystem::path& group : kGroups) bytes = std::min(bytes, free_in_cgroup(group));
  return bytes;
}

double peak_memory() { return 1024 * number_after("/proc/self/status", "VmHWM:").value_or(0); }

void require_memory(double bytes, std::string_view job) {
  constexpr double kMinCheckedBytes = 1 << 24;
  if (bytes < kMinCheckedBytes) return;
  if (const double free = available_memory(); bytes > free) {
    throw MachineError(fmt::format("{} needs {}B of memory, and {}B is free", job,
                                   format_quantity(bytes), format_quantity(free)));
  }
}

}  // namespace nqueens
