// The nqueens program: its list of commands.
#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/program.hpp"
#include "host/commands/estimate.hpp"

namespace nqueens::cli {
namespace {

std::vector<std::shared_ptr<Command>> all_commands() {
  return {std::make_shared<CountCommand>(),
          std::make_shared<commands::EstimateCommand>(),
          commands::status_command(),
          commands::merge_command(),
          commands::audit_command(),
          solve_command(),
          list_command(),
          sample_command(),
          heatmap_command(),
          verify_command(),
          commands::trace_command(),
          evolve_command(),
          commands::sweep_command(),
          commands::plot_command(),
          commands::bench_command(),
          commands::devices_command(),
          commands::selftest_command()};
}

}  // namespace
}  // namespace nqueens::cli

int main(int argc, char** argv) {
  constexpr const char* kExamples = R"(
  nqueens count 16
  nqueens solve 1000 | nqueens verify -
  nqueens evolve 100
  nqueens count --help)";
  nqueens::cli::reserve_standard_descriptors();
  return static_cast<int>(
      nqueens::cli::run({"nqueens", kExamples, nqueens::cli::all_commands()}, argc, argv));
}
