// Measures mean power from energy counters: NVML's for GPUs, and RAPL's for the CPU.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "host/system/nvml.hpp"

namespace nqueens {

struct EnergyCounter {
  std::function<std::optional<double>()> joules;
  double wraps_at = 0;  ///< 0 if it never does.
};

/// One for each of the CPU's packages. Linux usually lets only root read them.
[[nodiscard]] std::vector<EnergyCounter> cpu_energy_counters(
    const std::filesystem::path& powercap = "/sys/class/powercap");

/// `nvml` must outlive it.
[[nodiscard]] EnergyCounter gpu_energy_counter(const Nvml& nvml, const GpuInfo& gpu);

/// Runs `work`, and returns the joules that the counters gained, a second. Nothing if there is no
/// counter, or one cannot be read or has not moved.
[[nodiscard]] std::optional<double> watts_during(const std::vector<EnergyCounter>& counters,
                                                 const std::function<void()>& work);

}  // namespace nqueens
