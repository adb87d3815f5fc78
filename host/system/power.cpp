#include "host/system/power.hpp"

#include <algorithm>
#include <fstream>

#include "host/support/stopwatch.hpp"

namespace nqueens {
namespace {

std::optional<double> joules_in(const std::filesystem::path& path) {
  double microjoules = 0;
  return std::ifstream(path) >> microjoules ? std::optional(microjoules / 1e6) : std::nullopt;
}

std::vector<std::optional<double>> readings_of(const std::vector<EnergyCounter>& counters) {
  std::vector<std::optional<double>> readings(counters.size());
  std::ranges::transform(counters, readings.begin(),
                         [](const auto& each) { return each.joules(); });
  return readings;
}

}  // namespace

std::vector<EnergyCounter> cpu_energy_counters(const std::filesystem::path& powercap) {
  std::vector<EnergyCounter> counters;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(powercap, absent)) {
    const std::filesystem::path& zone = entry.path();
    std::string name;
    std::ifstream(zone / "name") >> name;
    // AMD's zones have this prefix too. The other zones are parts of a package, or repeat one.
    if (!zone.filename().string().starts_with("intel-rapl:") || !name.starts_with("package"))
      continue;
    counters.push_back({[zone] { return joules_in(zone / "energy_uj"); },
                        joules_in(zone / "max_energy_range_uj").value_or(0)});
  }
  return counters;
}

EnergyCounter gpu_energy_counter(const Nvml& nvml, const GpuInfo& gpu) {
  return {[&nvml, uuid = gpu.uuid] { return nvml.joules(uuid); }};
}

std::optional<double> watts_during(const std::vector<EnergyCounter>& counters,
                                   const std::function<void()>& work) {
  const auto before = readings_of(counters);
  const Stopwatch watch;
  work();
  const double seconds = watch.seconds();
  const auto after = readings_of(counters);
  double joules = 0;
  for (std::size_t i = 0; i < counters.size(); ++i) {
    const std::optional<double> first = before[i];
    const std::optional<double> last = after[i];
    if (!first || !last) return std::nullopt;
    const double gained = *last - *first + (*last < *first ? counters[i].wraps_at : 0);
    if (gained <= 0) return std::nullopt;
    joules += gained;
  }
  return counters.empty() ? std::nullopt : std::optional(joules / seconds);
}

}  // namespace nqueens
