// The squares of a board, of any width, that are neither blocked nor attacked by a fixed queen,
// listed along each line. Work and memory grow with their number, not with the board's area.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "nqueens/board.hpp"

namespace nqueens::constraint {

/// The index of an open square, in order of row and then column.
using Cell = std::uint32_t;

/// The index of a line that has an open square. Rows come first, then columns, then the two
/// directions of diagonal.
using LineId = std::uint32_t;

class OpenSquares {
 public:
  /// The board must be `checked`. Throws `MachineError` if the lists would not fit in memory.
  explicit OpenSquares(const Board& board);

  [[nodiscard]] Cell size() const { return static_cast<Cell>(lines_of_.size()); }
  [[nodiscard]] int queens_missing() const { return queens_missing_; }

  [[nodiscard]] LineId rows() const { return rows_; }
  [[nodiscard]] LineId rows_and_columns() const { return static_cast<LineId>(board_index_.size()); }

  /// The cell's row, column and two diagonals.
  [[nodiscard]] const std::array<LineId, 4>& lines_of(Cell cell) const { return lines_of_[cell]; }

  [[nodiscard]] std::span<const Cell> cells_of(LineId line) const {
    return {cells_.data() + line_start_[line], cells_.data() + line_start_[line + 1]};
  }

  [[nodiscard]] Square square_of(Cell cell) const {
    return {board_index_[lines_of_[cell][0]], board_index_[lines_of_[cell][1]]};
  }

  [[nodiscard]] std::optional<Cell> cell_at(Square square) const;

 private:
  int queens_missing_;
  LineId rows_ = 0;
  std::vector<int> board_index_;  ///< Where each row and column is on the board.
  std::vector<std::array<LineId, 4>> lines_of_;
  std::vector<std::size_t> line_start_;  ///< Where each line's list begins in `cells_`.
  std::vector<Cell> cells_;
};

}  // namespace nqueens::constraint
