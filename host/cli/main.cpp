#include "host/cli/program.hpp"

namespace nqueens::cli {
namespace {

std::vector<Command> add_commands(CLI::App& app) {
  return {add_count_command(app, count), add_estimate_command(app), add_merge_command(app),
          add_audit_command(app),        add_evolve_command(app),   add_sweep_command(app),
          add_plot_command(app),         add_devices_command(app)};
}

}  // namespace
}  // namespace nqueens::cli

int main(int argc, char** argv) {
  constexpr const char* kExamples = R"(  nqueens count 16
  nqueens evolve 100
  nqueens count --help)";
  return static_cast<int>(
      nqueens::cli::run({"nqueens", kExamples, nqueens::cli::add_commands}, argc, argv));
}
