#include "host/system/cpu.hpp"

#include <sched.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>
#include <string_view>
#include <thread>

#include "host/support/simd.hpp"
#include "host/system/cgroups.hpp"
#include "nqueens/machine.hpp"
#include "nqueens/run.hpp"

namespace nqueens {
namespace {

std::string first_line(const std::filesystem::path& path) {
  std::string line;
  std::getline(std::ifstream(path), line);
  return line;
}

int cores_in_affinity_mask() {
  cpu_set_t allowed{};
  if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0) return CPU_COUNT(&allowed);
  return static_cast<int>(std::thread::hardware_concurrency());
}

int cores_in_cgroup_quotas() {
  static const std::vector<std::filesystem::path> kGroups = cgroup_folders("cpu");
  int cores = kMaxThreads;
  for (const std::filesystem::path& group : kGroups) {
    // cgroup v2 has the quota and the period in one file, and v1 in two.
    for (const std::string& quota :
         {first_line(group / "cpu.max"),
          first_line(group / "cpu.cfs_quota_us") + " " + first_line(group / "cpu.cfs_period_us")}) {
      cores = std::min(cores, cores_in_quota(quota).value_or(cores));
    }
  }
  return cores;
}

std::string cpu_name() {
  constexpr std::string_view kKey = "model name\t: ";
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with(kKey)) return line.substr(kKey.size());
  }
  return "unknown model";
}

}  // namespace

std::optional<int> cores_in_quota(const std::string& quota_and_period) {
  double quota = 0;
  double period = 0;
  std::istringstream(quota_and_period) >> quota >> period;
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>(std::min<double>(std::ceil(quota / period), kMaxThreads));
}

int usable_cores() { return std::clamp(cores_in_affinity_mask(), 1, cores_in_cgroup_quotas()); }

CpuInfo cpu_info() { return {cpu_name(), usable_cores(), runnable_simd_targets().front().name}; }

}  // namespace nqueens
