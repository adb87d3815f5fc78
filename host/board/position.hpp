// A partly filled board, as bitmasks of open squares. It is stored both by rows and by columns, so
// that the next queen can go on whichever line has the fewest squares left.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "host_device/shape.hpp"
#include "nqueens/board.hpp"

namespace nqueens {

enum class Axis : std::uint8_t { rows, columns };

/// A row or a column.
struct Line {
  Axis axis = Axis::rows;
  int index = 0;
};

class Position {
 public:
  /// The empty square board, for `size` from 1 to 32.
  explicit Position(int size) : Position(Board::square(size)) {}

  /// The board must be `checked`, no taller than it is wide, and at most 64 wide. Every row needs a
  /// queen, unless it is passed to `leave_row_empty`.
  explicit Position(const Board& board);

  [[nodiscard]] int lines(Axis axis) const { return view(axis).lines; }
  [[nodiscard]] Game game() const {
    return {rules_, static_cast<std::uint8_t>(lines(Axis::columns))};
  }
  [[nodiscard]] const Piece& piece() const { return piece_of(rules_); }
  [[nodiscard]] int queens() const { return queens_; }
  [[nodiscard]] bool is_solved() const { return unfilled(Axis::rows) == 0; }

  /// The axes on which every unfilled line needs a queen: the rows, and perhaps the columns.
  [[nodiscard]] std::span<const Axis> full_axes() const {
    static constexpr std::array kAxes{Axis::rows, Axis::columns};
    return std::span(kAxes).first(has_spare_columns_ ? 1 : 2);
  }

  /// The lines that have no queen yet.
  [[nodiscard]] WideMask unfilled(Axis axis) const { return view(axis).unfilled; }

  [[nodiscard]] bool is_filled(Line line) const {
    return (unfilled(line.axis) & wide_bit(line.index)) == 0;
  }

  /// The squares where the line's queen may go. For a filled line, the square where it stands.
  [[nodiscard]] WideMask open(Line line) const { return view(line.axis).open[line.index]; }

  /// The line that needs a queen and has the fewest open squares. Ties go to the most central line,
  /// whose queen attacks the most squares; then to rows; then to the lower index. Unit numbers
  /// depend on this order.
  [[nodiscard]] Line tightest_line() const;

  // These two also apply to the squares' images, if the piece has one.

  /// Puts a queen on an open square of the line.
  void place(Line line, int square);

  /// Rules out some squares of an unfilled line.
  void close(Line line, WideMask squares);

  void leave_row_empty(int row);

 private:
  /// The board as seen along one axis.
  struct View {
    std::array<WideMask, kWideMaskBits> open{};
    WideMask unfilled = 0;
    int lines = 0;

    void place(const Piece& piece, int line, int square);
  };

  void place_one(Line line, int square);
  void close_one(Line line, WideMask squares);

  [[nodiscard]] const View& view(Axis axis) const { return views_[static_cast<int>(axis)]; }
  View& along(Line line) { return views_[static_cast<int>(line.axis)]; }
  View& across(Line line) { return views_[1 - static_cast<int>(line.axis)]; }

  std::array<View, 2> views_{};
  int queens_ = 0;
  RuleSet rules_;
  bool has_spare_columns_;  ///< Some columns will have no queen.
};

}  // namespace nqueens
