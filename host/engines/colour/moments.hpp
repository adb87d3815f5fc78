// Rules out colourings without a search.
//
// Measure rows and columns from the centre. Over one colour's queens, the sum of
// (row + column)^2 + (row - column)^2 is twice that of row^2 + column^2, so it is fixed by their
// lines. But the queens lie on distinct diagonals, so it is at least what the most central
// diagonals would give. Many queens on central lines cannot meet that bound.
#pragma once

#include "nqueens/detail/colour/quarters.hpp"

namespace nqueens::colour {

/// The sum of the squared distances of some even (0) or odd (1) lines from the centre, in halves
/// of a square.
[[nodiscard]] int moment(int board_size, detail::LineSet lines, int parity);

struct MomentRange {
  int min;
  int max;

  [[nodiscard]] bool holds(int moment) const { return moment >= min && moment <= max; }
};

/// What the moments of black's even rows, even columns and odd rows can add up to in a solution.
[[nodiscard]] MomentRange possible_moments(int board_size, int black_even_rows);

}  // namespace nqueens::colour
