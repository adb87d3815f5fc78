#pragma once

#include <CLI/App.hpp>

#include <cstdint>
#include <functional>
#include <optional>

#include "nqueens/count.hpp"

namespace nqueens::cli {

enum class Exit : std::uint8_t {
  done = 0,
  answer_is_no = 1,
  bad_input = 2,
  stopped = 3,
  machine_failed = 4,
};

struct Command {
  CLI::App* parser = nullptr;
  std::function<Exit()> run;  ///< Once `parser` has its arguments.
};

/// Nothing if another process reports the result.
using Counter = std::function<std::optional<CountResult>(int n, const CountOptions& options)>;

[[nodiscard]] Command add_count_command(CLI::App& app, const Counter& counter);
[[nodiscard]] Command add_estimate_command(CLI::App& app);
[[nodiscard]] Command add_merge_command(CLI::App& app);
[[nodiscard]] Command add_audit_command(CLI::App& app);
[[nodiscard]] Command add_evolve_command(CLI::App& app);
[[nodiscard]] Command add_sweep_command(CLI::App& app);
[[nodiscard]] Command add_plot_command(CLI::App& app);
[[nodiscard]] Command add_devices_command(CLI::App& app);

[[nodiscard]] Exit say_there_is_no_solution(int n);

}  // namespace nqueens::cli
