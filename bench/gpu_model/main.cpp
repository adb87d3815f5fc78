// The gpu-model program. It models the join and backtrack kernels on sm_90, from their
// machine code and from what the emulator counts. docs/performance.md has the method and its
// limits. Nothing here is measured on a GPU.
#include <string>
#include <vector>

#include "bench/gpu_model/command_line.hpp"
#include "bench/gpu_model/models.hpp"

int main(int argc, char** argv) {
  int board_size = gpu_model::kCalibrationSize;
  int samples = 2000;
  std::vector<int> join_sizes{20, 21, 22, 23, 24, 25, 26};
  int join_samples = 24;
  bool only_join = false;
  const gpu_model::CommandLine command_line{
      .name = "gpu-model",
      .description = "Models the kernels' cost on sm_90 from their machine code.",
      .numbers = {{"N", &board_size, "The board to count by backtracking", 12, 32},
                  {"--samples", &samples, "Prefixes to emulate", 20, 100'000},
                  {"--join", &join_sizes, "The boards to join", 18, 28},
                  {"--units", &join_samples, "Units of each board to join", 2, 4000}},
      .flags = {{"--only-join", &only_join, "Leave out the backtrack model"}}};
  return gpu_model::run_model(argc, argv, command_line, [&](const std::string& listing) {
    gpu_model::model_join(listing, join_sizes, join_samples);
    if (only_join) return;
    gpu_model::model_backtrack(listing, board_size, samples);
  });
}
