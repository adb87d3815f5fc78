// Rules out a colour with too many queens for its lines, without a search.
//
// Measure a queen's row x and column y from the centre. Then (x + y)^2 + (x - y)^2 = 2x^2 + 2y^2.
// Summed over one colour's queens, the right side depends only on their lines. The left side is
// least when they take the diagonals nearest to the centre, since no two may share one.
#pragma once

#include "host/engines/colour/recount/lines.hpp"

namespace nqueens::colour::recount {

/// The sum of 2x^2 over the lines. Distances are in half squares, which makes them integers.
[[nodiscard]] int line_moment(int n, LineSet lines, int parity);

/// A lower bound on the total moment of the rows and columns of `queens` queens of the colour.
[[nodiscard]] int min_moment(int n, int colour, int queens);

}  // namespace nqueens::colour::recount
