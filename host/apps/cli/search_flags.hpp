// The flags of `solve` and `list`.
#pragma once

#include "host/apps/cli/board_flags.hpp"
#include "host/apps/cli/flags.hpp"
#include "host/apps/cli/placement_output.hpp"
#include "nqueens/solve.hpp"

namespace nqueens::cli {

struct SolveFlags {
  BoardFlags board;
  RawValue method;
  RawValue seed;
  RawValue time_limit;
  FormatFlags format;
  ResourceFlags resources;
  OutputFlags output;

  void add_to(Command& command);
  [[nodiscard]] SolveOptions parse() const;
};

struct ListFlags {
  BoardFlags board;
  bool unique = false;
  RawValue limit;
  RawValue time_limit;
  FormatFlags format;
  ResourceFlags resources;
  OutputFlags output;

  void add_to(Command& command);
  [[nodiscard]] ListOptions parse() const;
};

}  // namespace nqueens::cli
