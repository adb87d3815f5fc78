// Models the kernels on sm_90, from their machine code and from what the emulator counts.
// docs/performance.md has the method and its limits. Nothing here is measured on a GPU.
#include <CLI/CLI.hpp>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string>
#include <vector>

#include "bench/gpu_model/disassemble.hpp"
#include "bench/gpu_model/models.hpp"

namespace gpu_model {
namespace {

int run(int argc, char** argv) {
  int board_size = kCalibrationSize;
  int samples = 2000;
  std::vector<int> join_sizes{20, 21, 22, 23, 24, 25, 26};
  int join_samples = 24;
  bool only_join = false;
  std::string program = NQUEENS_PROGRAM;
  CLI::App app("Models the kernels' cost on sm_90 from their machine code.");
  app.add_option("N", board_size, "The board to count by backtracking")
      ->check(CLI::Range(12, 32))
      ->capture_default_str();
  app.add_option("--samples", samples, "Prefixes to emulate")
      ->check(CLI::Range(20, 100'000))
      ->capture_default_str();
  app.add_option("--join", join_sizes, "The boards to join")
      ->check(CLI::Range(18, 28))
      ->capture_default_str();
  app.add_option("--units", join_samples, "Units of each board to join")
      ->check(CLI::Range(2, 4000))
      ->capture_default_str();
  app.add_flag("--only-join", only_join, "Leave out the other models");
  app.add_option("--program", program, "The build to read")->capture_default_str();
  CLI11_PARSE(app, argc, argv);
  const std::string listing = disassemble(program);
  model_join(listing, join_sizes, join_samples);
  if (only_join) return EXIT_SUCCESS;
  model_count(listing, board_size, samples);
  model_evolve(listing);
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace gpu_model

int main(int argc, char** argv) {
  try {
    return gpu_model::run(argc, argv);
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "gpu-model: %s\n", error.what()));
    return EXIT_FAILURE;
  }
}
