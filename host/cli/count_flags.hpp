// The flags that say what to count and how, which `count` and `estimate` share.
#pragma once

#include <optional>
#include <string>

#include "host/cli/flags.hpp"
#include "nqueens/count.hpp"

namespace nqueens::cli {

struct CountFlags {
  std::optional<std::string> size;
  std::optional<std::string> engine;
  std::optional<std::string> depth;
  std::optional<std::string> memory;
  std::optional<std::string> time_limit;
  ResourceFlags resources;
  OutputFlags output;

  void add_to(CLI::App& command, const std::string& time_limit_help);

  [[nodiscard]] int parse_size(std::string_view command) const;
  [[nodiscard]] CountOptions parse(int board_size) const;
};

}  // namespace nqueens::cli
