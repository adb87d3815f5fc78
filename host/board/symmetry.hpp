// The rotations and reflections that a board has.
#pragma once

#include <vector>

#include "nqueens/board.hpp"

namespace nqueens {

/// Its steps are taken in this order.
struct Symmetry {
  bool transposes = false;
  bool flips = false;    ///< Top for bottom.
  bool mirrors = false;  ///< Left for right.

  bool operator==(const Symmetry&) const = default;

  /// Only a square board can be transposed.
  [[nodiscard]] Square image(Square square, int rows, int columns) const {
    if (transposes) square = {square.column, square.row};
    return {flips ? rows - 1 - square.row : square.row,
            mirrors ? columns - 1 - square.column : square.column};
  }
};

inline constexpr Symmetry kMirror{.mirrors = true};

/// Those that take a `checked` board's fixed queens and blocked squares to themselves. The first
/// is the identity.
[[nodiscard]] std::vector<Symmetry> symmetries_of(const Board& board);

/// A `checked` board with its rows for columns.
[[nodiscard]] Board transposed(Board board);

}  // namespace nqueens
