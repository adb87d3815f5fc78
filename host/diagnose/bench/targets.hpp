// The targets on which each job is timed: one thread, all threads, each GPU, and all GPUs. Results
// refer to a target by its name, which they call its `place`.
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

/// Whether `place` is a working GPU of the same model as an earlier working one.
[[nodiscard]] bool is_duplicate_gpu(const GpuList& list, std::string_view place);

[[nodiscard]] inline bool is_gpu_place(std::string_view place) {
  return place != kOneThread && place != kAllThreads;
}

struct BenchTarget {
  std::string place;
  Resources resources;
  double start_up_seconds = 0;    ///< To start the driver and the GPUs' contexts.
  bool is_duplicate_gpu = false;  ///< A card of the same model as an earlier one.

  [[nodiscard]] bool has_gpus() const { return !resources.devices.empty(); }
  /// A population cannot be divided among GPUs, so each GPU runs its own copy.
  [[nodiscard]] std::size_t copies() const {
    return std::max<std::size_t>(1, resources.devices.size());
  }
};

struct TargetList {
  GpuList gpus;
  /// In order: one thread, all threads (if several), each GPU, all GPUs (if several).
  std::vector<BenchTarget> targets;
};

/// Starts the GPUs. Throws `MachineError` if the resources require one that does not work.
[[nodiscard]] TargetList find_targets(const Resources& resources);

}  // namespace nqueens::benchmarking
