// How the backtrack engine uses the symmetries of a board with a queen on every row.
//
// The two rows and two columns nearest the centre (for odd N, on either side of it) map to one
// another under every symmetry. So the ways to put queens on these four lines fall into orbits
// whose members have equally many completions, and one member of each is enough. Where columns may
// be empty, the two rows alone serve: such a board cannot be transposed.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "host/board/position.hpp"
#include "host/board/symmetry.hpp"

namespace nqueens::backtrack {

struct Cross {
  /// Where the queen stands along the first row, second row, first column and second column.
  /// A queen on a meeting of two lines is named by both.
  std::array<std::uint8_t, 4> squares{};
  std::uint8_t orbit_size = 0;
};

/// The least member of every orbit, in ascending order.
[[nodiscard]] std::vector<Cross> distinct_crosses(const Position& root,
                                                  std::span<const Symmetry> symmetries);

[[nodiscard]] Position position_of(const Cross& cross, Position root);

}  // namespace nqueens::backtrack
