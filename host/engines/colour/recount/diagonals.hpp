// The recount stores a placement as the set of diagonals that it occupies, since only those and its
// lines affect later queens. One colour has at most 32 diagonals in each direction, so the set fits
// in 64 bits.
#pragma once

#include <array>
#include <cstdint>

#include "host/engines/colour/recount/lines.hpp"

namespace nqueens::colour::recount {

using Diagonals = std::uint64_t;

/// A square of one colour, as the bits of its two diagonals.
struct Cell {
  bool open = false;
  int rising = 0;   ///< 0 to 31
  int falling = 0;  ///< 32 to 63

  [[nodiscard]] Diagonals diagonals() const {
    return Diagonals{1} << rising | Diagonals{1} << falling;
  }
};

/// A row's squares on the even or on the odd columns. Those beyond the board are not open.
using Row = std::array<Cell, kMaxLines>;

[[nodiscard]] inline Row row_of(const OpenSquares& squares, int row, int column_parity) {
  const int n = squares.side();
  Row cells{};
  for (int column = column_parity; column < n; column += 2) {
    cells[column / 2] = {squares.is_open(row, column), (row + column) / 2,
                         kMaxSide + ((row - column + n - 1) / 2)};
  }
  return cells;
}

}  // namespace nqueens::colour::recount
