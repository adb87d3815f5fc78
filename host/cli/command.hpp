#pragma once

#include <CLI/App.hpp>

#include <cstdint>
#include <functional>

namespace nqueens::cli {

enum class Exit : std::uint8_t {
  done = 0,
  bad_input = 2,
  stopped = 3,
  machine_failed = 4,
};

struct Command {
  CLI::App* parser = nullptr;
  std::function<Exit()> run;  ///< Once `parser` has its arguments.
};

[[nodiscard]] Command add_count_command(CLI::App& app);
[[nodiscard]] Command add_devices_command(CLI::App& app);

}  // namespace nqueens::cli
