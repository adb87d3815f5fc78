// The rotations, reflections and translations that a board has.
#pragma once

#include <vector>

#include "nqueens/board.hpp"

namespace nqueens {

/// Up to four steps that are applied in this order.
struct Symmetry {
  bool transposes = false;
  bool flips = false;    ///< Swaps top and bottom.
  bool mirrors = false;  ///< Swaps left and right.
  Square shift{};        ///< On a torus: down and to the right.

  bool operator==(const Symmetry&) const = default;

  /// Where `square` goes. Only a square board can be transposed.
  [[nodiscard]] Square image(Square square, int rows, int columns) const {
    if (transposes) square = {square.column, square.row};
    const auto move = [](int line, bool reverses, int by, int lines) {
      line = (reverses ? lines - 1 - line : line) + by;
      return line < lines ? line : line - lines;
    };
    return {move(square.row, flips, shift.row, rows),
            move(square.column, mirrors, shift.column, columns)};
  }
};

inline constexpr Symmetry kMirror{.mirrors = true};

/// The rotations and reflections that keep a `checked` board's rules, fixed queens and blocked
/// squares. The first is the identity.
[[nodiscard]] std::vector<Symmetry> symmetries_of(const Board& board);

/// The same, and on a torus those that also shift it.
[[nodiscard]] std::vector<Symmetry> symmetries_with_shifts(const Board& board);

/// Exchanges the rows and columns of a `checked` board.
[[nodiscard]] Board transposed(Board board);

}  // namespace nqueens
