#include "host/system/memory.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

#include "host/support/numbers.hpp"
#include "host/system/cgroups.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

constexpr double kUnlimited = std::numeric_limits<double>::infinity();

double number_in(const std::filesystem::path& path) {
  double number = 0;
  return std::ifstream(path) >> number ? number : kUnlimited;
}

double available_to_machine() {
  std::ifstream info("/proc/meminfo");
  for (std::string word; info >> word;) {
    if (double kibibytes = 0; word == "MemAvailable:" && info >> kibibytes) return kibibytes * 1024;
  }
  return kUnlimited;
}

double address_space_limit() {
  rlimit limit{};
  const bool limited = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
  return limited ? static_cast<double>(limit.rlim_cur) : kUnlimited;
}

}  // namespace

double available_memory() {
  static const std::vector<std::filesystem::path> kGroups = cgroup_folders("memory");
  double bytes = std::min(available_to_machine(), address_space_limit());
  for (const std::filesystem::path& group : kGroups) {
    bytes = std::min(
        {bytes, number_in(group / "memory.max"), number_in(group / "memory.limit_in_bytes")});
  }
  return bytes;
}

void require_memory(double bytes, std::string_view job) {
  constexpr double kMinCheckedBytes = 1 << 24;
  if (bytes < kMinCheckedBytes) return;
  if (const double free = available_memory(); bytes > free) {
    throw MachineError(fmt::format("{} needs {}B of memory, and {}B is free", job,
                                   format_quantity(bytes), format_quantity(free)));
  }
}

}  // namespace nqueens
