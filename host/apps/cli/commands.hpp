// Every command. Each is defined in its own NAME_command.cpp, and listed in main.cpp.
#pragma once

#include <functional>
#include <optional>

#include "host/apps/cli/command.hpp"
#include "nqueens/count.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens::cli {

/// What nqueens-mpi does differently in `count`.
struct CountHooks {
  /// Gets the board. `read` builds it from the flags, and may read a file or stdin.
  std::function<Board(const std::function<Board()>& read)> read_board;
  /// Runs the count. Returns nothing if another process reports the result.
  std::function<std::optional<CountResult>(const Board&, const CountOptions&)> count;
  bool takes_ranges = true;
};

[[nodiscard]] Command count_command(const CountHooks& hooks);
[[nodiscard]] Command estimate_command();
[[nodiscard]] Command status_command();
[[nodiscard]] Command merge_command();
[[nodiscard]] Command audit_command();
[[nodiscard]] Command solve_command();
[[nodiscard]] Command list_command();
[[nodiscard]] Command verify_command();
[[nodiscard]] Command trace_command();
[[nodiscard]] Command evolve_command();
[[nodiscard]] Command sweep_command();
[[nodiscard]] Command plot_command();
[[nodiscard]] Command bench_command();
[[nodiscard]] Command devices_command();
[[nodiscard]] Command selftest_command();

/// Prints the message for a board that has no solution, and returns its exit code.
[[nodiscard]] Exit report_no_solution(const Board& board);

/// `plot`, for the commands that draw. It ends the process if it is slow to heed a stop.
[[nodiscard]] PlotResult plot_unless_stuck(const std::filesystem::path& csv,
                                           const std::filesystem::path& directory,
                                           const Control& control);

}  // namespace nqueens::cli
