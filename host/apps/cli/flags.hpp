// Flags that several commands share.
#pragma once

#include <optional>
#include <string>

#include "host/apps/cli/command.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/run.hpp"

namespace nqueens::cli {

void add_time_limit(Command& command, Typed& text,
                    const std::string& help = "Stop after this long, such as 90, 15m or 2h");
[[nodiscard]] std::optional<double> parse_time_limit(const Typed& text);

struct OutputFlags {
  bool json = false;
  bool quiet = false;

  void add_to(Command& command);
};

struct ResourceFlags {
  Typed backend;
  Typed threads;
  Typed devices;

  void add_to(Command& command);
  [[nodiscard]] Resources parse() const;
};

}  // namespace nqueens::cli
