// The places at which each job is timed.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "nqueens/machine.hpp"
#include "nqueens/run.hpp"

namespace nqueens::benchmarking {

inline constexpr std::string_view kOneThread = "one thread";
inline constexpr std::string_view kAllThreads = "all threads";
inline constexpr std::string_view kAllGpus = "all GPUs";

[[nodiscard]] std::string place_of(const GpuInfo& gpu);

[[nodiscard]] bool is_twin(const GpuList& list, std::string_view place);

[[nodiscard]] inline bool is_gpu_place(std::string_view place) {
  return place != kOneThread && place != kAllThreads;
}

struct BenchTarget {
  std::string place;
  Resources resources;
  double start_up_seconds = 0;  ///< Of the driver and its GPUs' contexts.
  bool is_twin = false;         ///< A card of the same model as an earlier one.

  [[nodiscard]] bool has_gpus() const { return !resources.devices.empty(); }
  /// Of a population, which cannot be divided among GPUs.
  [[nodiscard]] std::size_t copies() const {
    return std::max<std::size_t>(1, resources.devices.size());
  }
};

struct Survey {
  GpuList gpus;
  std::vector<BenchTarget> sites;  ///< The CPU's first. The last of each kind is its widest.
};

/// Starts the GPUs. Throws `MachineError` if the resources insist on one that does not work.
[[nodiscard]] Survey survey_sites(const Resources& resources);

}  // namespace nqueens::benchmarking
