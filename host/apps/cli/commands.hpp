#pragma once

#include <functional>
#include <optional>

#include "host/apps/cli/command.hpp"
#include "nqueens/count.hpp"

namespace nqueens::cli {

/// The steps of a count that differ where several processes share it.
struct Counter {
  std::function<Board(const std::function<Board()>& read)> read_board;
  /// Nothing if another process reports the result.
  std::function<std::optional<CountResult>(const Board&, const CountOptions&)> count;
};

[[nodiscard]] Command count_command(const Counter& counter);
[[nodiscard]] Command estimate_command();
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

[[nodiscard]] Exit say_there_is_no_solution(const Board& board);

}  // namespace nqueens::cli
