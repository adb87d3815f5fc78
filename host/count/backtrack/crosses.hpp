// How the backtrack engine uses all 8 symmetries of the square.
//
// The two rows and two columns nearest the centre (for odd N, on either side of it) map to one
// another under every symmetry. So the ways to put queens on these four lines fall into orbits
// whose members have equally many completions, and one member of each is enough.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "host/board/position.hpp"

namespace nqueens::backtrack {

struct Cross {
  /// Where the queen stands along the first row, second row, first column and second column.
  /// A queen on a meeting of two lines is named by both.
  std::array<std::uint8_t, 4> squares{};
  std::uint8_t orbit_size = 0;
};

/// The least member of every orbit, in ascending order.
[[nodiscard]] std::vector<Cross> distinct_crosses(int size);

[[nodiscard]] Position position_of(const Cross& cross, int size);

}  // namespace nqueens::backtrack
