// The model that gpu-model runs.
#pragma once

#include "bench/gpu_model/command_line.hpp"
#include "nqueens/board.hpp"

namespace gpu_model {

/// Emulates `samples` prefixes, and prints a report.
void model_backtrack(const Target& target, const nqueens::Board& board, int samples);

}  // namespace gpu_model
