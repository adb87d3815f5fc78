#include "host/board/position.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdlib>
#include <limits>

namespace nqueens {

Position::Position(const Board& board)
    : rules_(board.rules), has_spare_columns_(board.rows < board.columns) {
  assert(board.rows >= 1 && board.rows <= board.columns && board.columns <= kWideMaskBits);
  const std::array lines{board.rows, board.columns};
  for (const int axis : {0, 1}) {
    View& view = views_[axis];
    view.lines = lines[axis];
    view.unfilled = wide_low_bits(view.lines);
    std::fill_n(view.open.begin(), view.lines, wide_low_bits(lines[1 - axis]));
  }
  for (const auto [row, column] : board.blocked) close({Axis::rows, row}, wide_bit(column));
  for (const auto [row, column] : board.fixed) place({Axis::rows, row}, column);
  if (!piece().has_image) return;
  // The middle row of an odd board turns into itself. Elsewhere, a queen on a long diagonal attacks
  // its image.
  const int last = board.rows - 1;
  if (last % 2 == 0) place_one({Axis::rows, last / 2}, last / 2);
  for (int row = 0; 2 * row < last; ++row)
    close({Axis::rows, row}, wide_bit(row) | wide_bit(last - row));
}

Line Position::tightest_line() const {
  assert(!is_solved());
  // The key has a byte for each criterion, so the smallest key wins without a branch:
  //   high byte  | open squares | distance from the centre | axis | index |  low byte
  int min_key = std::numeric_limits<int>::max();
  for (const Axis axis : full_axes()) {
    for (WideMask rest = unfilled(axis); rest != 0; rest = without_lowest(rest)) {
      const int index = std::countr_zero(rest);
      const int choices = count_bits(open({axis, index}));
      const int off_centre = std::abs((2 * index) + 1 - lines(axis));
      min_key =
          std::min(min_key, choices << 24 | off_centre << 16 | static_cast<int>(axis) << 8 | index);
    }
  }
  return {static_cast<Axis>(min_key >> 8 & 1), min_key & 0xFF};
}

void Position::place(Line line, int square) {
  place_one(line, square);
  const int last = lines(line.axis) - 1;
  if (piece().has_image) place_one({line.axis, last - line.index}, last - square);
}

void Position::close(Line line, WideMask squares) {
  close_one(line, squares);
  const int size = lines(line.axis);
  if (piece().has_image) close_one({line.axis, size - 1 - line.index}, mirrored(squares, size));
}

void Position::place_one(Line line, int square) {
  assert((open(line) & wide_bit(square)) != 0 && !is_filled(line));
  along(line).place(piece(), line.index, square);
  across(line).place(piece(), square, line.index);
  ++queens_;
}

void Position::close_one(Line line, WideMask squares) {
  along(line).open[line.index] &= ~squares;
  for (; squares != 0; squares = without_lowest(squares)) {
    across(line).open[std::countr_zero(squares)] &= ~wide_bit(line.index);
  }
}

void Position::leave_row_empty(int row) {
  const Line line{Axis::rows, row};
  close(line, open(line));
  along(line).unfilled &= ~wide_bit(row);
  has_spare_columns_ = true;
}

void Position::View::place(const Piece& piece, int line, int square) {
  open[line] = wide_bit(square);
  unfilled &= ~wide_bit(line);
  for (WideMask others = unfilled; others != 0; others = without_lowest(others)) {
    const int other = std::countr_zero(others);
    open[other] &= ~attacked_by(piece, square, other - line, lines);
  }
}

}  // namespace nqueens
