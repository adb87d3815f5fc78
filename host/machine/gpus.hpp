// Chooses GPUs, starts them, and trusts only those that agree with the CPU.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "cuda/count/shape_counter.hpp"
#include "nqueens/machine.hpp"
#include "nqueens/run.hpp"

namespace nqueens {

/// A GPU that has passed its check, with a counter for each of its streams.
struct Gpu {
  static constexpr std::size_t kStreams = 2;

  GpuInfo info;
  std::array<std::unique_ptr<cuda::ShapeCounter>, kStreams> counters;
};

/// "GPU 0 (NVIDIA H100)".
[[nodiscard]] std::string label(const GpuInfo& gpu);

/// Whether the run must fail sooner than go to the CPU.
[[nodiscard]] bool insists_on_gpus(const Resources& resources);

/// The named GPUs, or else all that work. A note says why any is left out, or why there is none;
/// where `resources` insists on them, that is an error.
[[nodiscard]] std::vector<Gpu> start_gpus(const Resources& resources, const Control& control);

}  // namespace nqueens
