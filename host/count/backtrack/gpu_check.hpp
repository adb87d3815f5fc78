#pragma once

#include "cuda/count/shape_counter.hpp"

namespace nqueens::backtrack {

/// Counts a few small shapes there and on the CPU. Throws `MachineError` if they disagree.
void check_against_cpu(cuda::ShapeCounter& counter);

}  // namespace nqueens::backtrack
