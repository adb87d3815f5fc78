#include "host/board/position.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdlib>
#include <limits>

namespace nqueens {

using detail::bit;
using detail::Mask;

Position::Position(int size) : size_(size) {
  assert(size >= 1 && size <= detail::kMaskBits);
  for (View& view : views_) {
    view.unfilled = detail::low_bits(size);
    std::fill_n(view.open.begin(), size, view.unfilled);
  }
}

Line Position::tightest_line() const {
  assert(!is_solved());
  // One byte for each criterion, so that the least key wins without a branch.
  int least = std::numeric_limits<int>::max();
  for (const Axis axis : {Axis::rows, Axis::columns}) {
    for (Mask lines = unfilled(axis); lines != 0; lines = detail::without_lowest(lines)) {
      const int index = std::countr_zero(lines);
      const int choices = detail::count_bits(open({axis, index}));
      const int off_centre = std::abs((2 * index) + 1 - size_);
      least =
          std::min(least, choices << 24 | off_centre << 16 | static_cast<int>(axis) << 8 | index);
    }
  }
  return {static_cast<Axis>(least >> 8 & 1), least & 0xFF};
}

void Position::place(Line line, int square) {
  assert((open(line) & bit(square)) != 0 && !is_filled(line));
  along(line).place(line.index, square);
  across(line).place(square, line.index);
  ++queens_;
}

void Position::close(Line line, Mask squares) {
  along(line).open[line.index] &= ~squares;
  for (; squares != 0; squares = detail::without_lowest(squares)) {
    across(line).open[std::countr_zero(squares)] &= ~bit(line.index);
  }
}

void Position::View::place(int line, int square) {
  open[line] = bit(square);
  unfilled &= ~bit(line);
  for (Mask others = unfilled; others != 0; others = detail::without_lowest(others)) {
    const int other = std::countr_zero(others);
    open[other] &= ~detail::attacks(bit(square), std::abs(other - line));
  }
}

}  // namespace nqueens
