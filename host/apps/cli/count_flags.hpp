// The flags that say what to count and how, which `count` and `estimate` share.
#pragma once

#include <optional>
#include <string>

#include "host/apps/cli/board_flags.hpp"
#include "host/apps/cli/flags.hpp"
#include "nqueens/count.hpp"

namespace nqueens::cli {

struct CountFlags {
  BoardFlags board;
  Typed engine;
  Typed depth;
  Typed memory;
  Typed time_limit;
  ResourceFlags resources;
  OutputFlags output;

  void add_to(Command& command, const std::string& time_limit_help);

  [[nodiscard]] CountOptions parse(const Board& counted) const;
};

}  // namespace nqueens::cli
