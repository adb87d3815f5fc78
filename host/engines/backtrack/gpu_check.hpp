#pragma once

#include <array>
#include <memory>
#include <vector>

#include "cuda/backtrack/shape_counter.hpp"
#include "nqueens/machine.hpp"
#include "nqueens/run.hpp"

namespace nqueens::backtrack {

/// One for each of a GPU's two streams.
using Counters = std::array<std::unique_ptr<cuda::ShapeCounter>, 2>;

/// Each has counted some small shapes. Throws `MachineError` if it disagreed with the CPU.
[[nodiscard]] Counters checked_counters(int device);

/// The same check, when the counters are not needed.
void check_against_cpu(int device);

struct Gpu {
  GpuInfo info;
  Counters counters;
};

/// The `trusted_gpus`, ready to count.
[[nodiscard]] std::vector<Gpu> start_gpus(const Resources& resources, const Control& control);

}  // namespace nqueens::backtrack
