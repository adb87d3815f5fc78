// Draws placements and the search tree. The functions throw `InputError` if the picture would be
// too large.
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

/// Chessboards side by side, with conflicts marked. Rows and columns are numbered from `base`.
[[nodiscard]] std::string to_svg(std::span<const Picture> pictures, int base = 0);

// These two draw the state-space tree that `trace` walks, with its pruned branches unless the
// options leave them out. They return nothing if the run is stopped.

[[nodiscard]] std::optional<std::string> tree_as_dot(int n, const TraceOptions& options = {},
                                                     int base = 0);

/// Runs Graphviz's `dot`. Throws `MachineError` if `dot` is missing or fails.
[[nodiscard]] std::optional<std::string> tree_as_svg(int n, const TraceOptions& options = {},
                                                     int base = 0);

}  // namespace nqueens
