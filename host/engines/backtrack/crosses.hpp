// How the backtrack engine uses the symmetries of a board with a queen on every row.
//
// The two rows and two columns nearest the centre (for odd N, on either side of it) map to one
// another under every symmetry. A cross is one way to put queens on these four lines. This one, for
// N=6, has `squares` = {5, 0, 4, 1}:
//
//   . . | | . .
//   . . | Q . .
//   - - + + - Q
//   Q - + + - -
//   . . Q | . .
//   . . | | . .
//
// Crosses fall into orbits whose members have equally many completions, so only one member of each
// is searched. If columns may stay empty, a cross is just the two rows: such a board is not square,
// so no symmetry transposes it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "host/board/position.hpp"
#include "host/board/symmetry.hpp"

namespace nqueens::backtrack {

struct Cross {
  /// Where the queen stands along the first row, second row, first column and second column. A
  /// queen where two of the lines meet appears in both entries.
  std::array<std::uint8_t, 4> squares{};
  std::uint8_t orbit_size = 0;
};

/// The lexicographically smallest member of every orbit, in ascending order.
[[nodiscard]] std::vector<Cross> distinct_crosses(const Position& root,
                                                  std::span<const Symmetry> symmetries);

/// `root` with the queens of the cross placed.
[[nodiscard]] Position position_of(const Cross& cross, Position root);

}  // namespace nqueens::backtrack
