// Flags that several commands share.
#pragma once

#include <optional>
#include <string>

#include "host/apps/cli/command.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/run.hpp"

namespace nqueens::cli {

inline constexpr const char* kTimeLimitHelp = "Stop after this long, such as 90, 15m or 2h";

void add_time_limit(Command& command, RawValue& text, const std::string& help = kTimeLimitHelp);
[[nodiscard]] std::optional<double> parse_time_limit(const RawValue& text);

struct OutputFlags {
  bool json = false;
  bool quiet = false;

  void add_to(Command& command);
};

struct ResourceFlags {
  RawValue backend;
  RawValue threads;
  RawValue devices;

  void add_to(Command& command);
  [[nodiscard]] Resources parse() const;
};

}  // namespace nqueens::cli
