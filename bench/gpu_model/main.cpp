// The gpu-model program. It models the backtrack kernel from its machine code and from what the
// emulator counts. docs/internals/cost-model.md has the method and its limits. Nothing here is
// measured on a GPU.
#include <stdexcept>
#include <vector>

#include "bench/gpu_model/backtrack_model.hpp"
#include "bench/gpu_model/command_line.hpp"
#include "host/board/rules.hpp"

int main(int argc, char** argv) {
  int board_size = gpu_model::kCalibrationSize;
  int rules = 0;
  int samples = 2000;
  const gpu_model::CommandLine command_line{
      .name = "gpu-model",
      .description = "Models the backtrack kernel's cost from its machine code.",
      .numbers = {{"N", &board_size, "The board to count by backtracking", 12, 40},
                  {"--rules", &rules, "The number of a RuleSet, from 0 for queens", 0, 5},
                  {"--samples", &samples, "Prefixes to emulate", 20, 100'000}}};
  return gpu_model::run_model(argc, argv, command_line, [&](const auto& targets) {
    const nqueens::Board board{board_size, board_size, board_size,
                               {},         {},         static_cast<nqueens::RuleSet>(rules)};
    if (!fits_backtrack(board)) throw std::runtime_error("the engine does not take that board");
    for (const auto& target : targets) gpu_model::model_backtrack(target, board, samples);
  });
}
