// Starts GPUs for the backtrack engine, and tests each against the CPU before it is trusted.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "cuda/backtrack/shape_counter.hpp"
#include "nqueens/machine.hpp"
#include "nqueens/run.hpp"

namespace nqueens::backtrack {

/// One for each of a GPU's two streams.
using ShapeCounters = std::array<std::unique_ptr<cuda::ShapeCounter>, 2>;

/// Makes the counters, and tests each on small shapes. Throws `MachineError` if one disagrees with
/// the CPU.
[[nodiscard]] ShapeCounters checked_counters(int device, Game game = {});

/// The same check, when the counters are not needed.
void check_against_cpu(int device);

struct CheckedGpu {
  GpuInfo info;
  ShapeCounters counters;
};

/// The `trusted_gpus`, ready to count.
[[nodiscard]] std::vector<CheckedGpu> start_gpus(const Resources& resources, const Control& control,
                                                 Game game = {});

}  // namespace nqueens::backtrack
