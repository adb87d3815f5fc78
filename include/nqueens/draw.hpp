// Pictures of placements, and of the search tree. They throw `InputError` for one too large.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "nqueens/board.hpp"
#include "nqueens/trace.hpp"

namespace nqueens {

struct Picture {
  Board board;
  std::vector<Square> queens;
};

[[nodiscard]] std::vector<Square> queens_of(const Placement& placement);

/// Lines such as `. Q . .`, with `#` for a blocked square.
[[nodiscard]] std::string to_grid(const Picture& picture);

/// Chessboards side by side, with any conflicts marked, and lines numbered from `base`.
[[nodiscard]] std::string to_svg(std::span<const Picture> pictures, int base = 0);

// The state-space tree that `trace` walks, with its pruned branches. Nothing if it was stopped.

[[nodiscard]] std::optional<std::string> tree_as_dot(int n, const TraceOptions& options = {},
                                                     int base = 0);

/// It runs Graphviz's `dot`, and throws `MachineError` if there is none.
[[nodiscard]] std::optional<std::string> tree_as_svg(int n, const TraceOptions& options = {},
                                                     int base = 0);

}  // namespace nqueens
