// The targets on which each job is timed: one thread, all threads, each GPU, and all GPUs. Results
// refer to a target by its name, which they call its `place`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cuda/runtime/devices.hpp"
#include "host/system/power.hpp"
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
  return place.find("GPU") != std::string_view::npos;
}

struct BenchTarget {
  std::string place;
  Resources resources;
  double start_up_seconds = 0;    ///< To start the driver and the GPUs' contexts.
  bool is_duplicate_gpu = false;  ///< A card of the same model as an earlier one.
  std::vector<EnergyCounter> energy{};

  [[nodiscard]] bool has_gpus() const { return !resources.devices.empty(); }
  /// Its answers are right, but its times mean nothing.
  [[nodiscard]] bool is_emulated() const { return has_gpus() && cuda::is_emulated(); }
  /// Its GPUs, or else its threads.
  [[nodiscard]] std::size_t workers() const {
    return has_gpus() ? resources.devices.size() : resources.threads.value_or(1);
  }
  /// A population cannot be divided among GPUs, so each GPU runs its own copy.
  [[nodiscard]] std::size_t copies() const { return has_gpus() ? workers() : 1; }
};

struct TargetList {
  GpuList gpus;
  /// In order: one thread, more threads, each GPU, more GPUs.
  std::vector<BenchTarget> targets;
};

/// Starts the GPUs. Throws `MachineError` if the resources require one that does not work.
/// `scaling` adds the powers of two between one and all. `nvml` must outlive the targets.
[[nodiscard]] TargetList find_targets(const Resources& resources, bool scaling, const Nvml& nvml);

}  // namespace nqueens::benchmarking
