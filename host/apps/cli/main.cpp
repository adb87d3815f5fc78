// The nqueens program: its list of commands.
#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/program.hpp"

namespace nqueens::cli {
namespace {

std::vector<Command> commands() {
  const CountHooks single_process{
      .read_board = [](const std::function<Board()>& read) { return read(); },
      .count = [](const Board& board,
                  const CountOptions& options) { return count(board, options); }};
  return {count_command(single_process),
          estimate_command(),
          status_command(),
          merge_command(),
          audit_command(),
          solve_command(),
          list_command(),
          verify_command(),
          trace_command(),
          evolve_command(),
          sweep_command(),
          plot_command(),
          bench_command(),
          devices_command(),
          selftest_command()};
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
      nqueens::cli::run({"nqueens", kExamples, nqueens::cli::commands()}, argc, argv));
}
