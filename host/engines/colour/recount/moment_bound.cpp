#include "host/engines/colour/recount/moment_bound.hpp"

namespace nqueens::colour::recount {
namespace {

/// The minimum sum of (2k)^2 over `count` different integers k of the given parity.
int min_sum_of_squares(int count, int parity) {
  int sum = 0;
  for (int i = 0; i < count; ++i) {
    const int size = i % 2 == parity ? i : i + 1;  // 0, 2, 2, 4, 4, ... or 1, 1, 3, 3, ...
    sum += 4 * size * size;
  }
  return sum;
}

}  // namespace

int line_moment(int n, LineSet lines, int parity) {
  int sum = 0;
  for (int line = parity; line < n; line += 2) {
    const int x = (2 * line) - (n - 1);
    if (has(lines, line / 2)) sum += 2 * x * x;
  }
  return sum;
}

int min_moment(int n, int colour, int queens) {
  // x - y is twice row - column, and x + y is twice row + column - (n - 1).
  return min_sum_of_squares(queens, colour) + min_sum_of_squares(queens, (colour + n - 1) % 2);
}

}  // namespace nqueens::colour::recount
