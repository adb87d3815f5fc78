// The models that gpu-model runs, and the calibration that turns cycles into seconds. Each model
// prints its report. `listing` is the program's machine code for sm_90.
#pragma once

#include <string>
#include <vector>

namespace gpu_model {

// The calibration is the kernel of ygch/n_queens (arXiv:2511.12009) at N=22: its cycles by this
// model, and its times on two cards.
inline constexpr int kCalibrationSize = 22;
inline constexpr double kCalibrationCycles = 4.0e13;
inline constexpr double kCalibrationSecondsOnH800 = 250;
inline constexpr double kCalibrationSecondsOnRtx5090 = 180;

/// Emulates `samples` prefixes.
void model_backtrack(const std::string& listing, int board_size, int samples);

/// Samples `samples` units of each board.
void model_join(const std::string& listing, const std::vector<int>& board_sizes, int samples);

}  // namespace gpu_model
