// The squares of a board, of any width, that are neither blocked nor attacked by a fixed queen,
// listed along each line. Work and memory grow with their number, not with the board's area.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "nqueens/board.hpp"

namespace nqueens::constraint {

/// The index of an open square, in order of row and then column.
using Cell = std::uint32_t;

/// The index of a line that has an open square. Rows come first, then columns, then the two
/// directions of diagonal.
using LineId = std::uint32_t;

/// A board has under six lines for each unit of its side, so 16 bits hold a `LineId`.
using CellLines = std::array<std::uint16_t, 4>;
static_assert(6 * kMaxSearchSide <= 1 << 16);

/// Unlike a vector, it is not zeroed. Zeroing gigabytes takes seconds, and cannot be stopped.
using CellArray = std::unique_ptr<Cell[]>;  // NOLINT(modernize-avoid-c-arrays)

[[nodiscard]] CellArray uninitialised_cells(std::size_t size);

/// Throws `MachineError` unless a `checked` board's lists, and the states of `searches` searches,
/// fit in memory.
void require_memory_for_search(const Board& board, int searches);

class OpenSquares {
 public:
  /// The board must be `checked`. Throws `MachineError` if the lists would not fit in memory, or
  /// `Stopped`.
  OpenSquares(const Board& board, const std::stop_token& stop);

  [[nodiscard]] Cell size() const { return static_cast<Cell>(lines_of_.size()); }
  [[nodiscard]] int queens_missing() const { return queens_missing_; }

  [[nodiscard]] bool leaps() const { return leaps_; }

  [[nodiscard]] LineId rows() const { return rows_; }
  [[nodiscard]] LineId rows_and_columns() const { return static_cast<LineId>(board_index_.size()); }

  /// The cell's row, column and two diagonals.
  [[nodiscard]] const CellLines& lines_of(Cell cell) const { return lines_of_[cell]; }

  [[nodiscard]] std::span<const Cell> cells_of(LineId line) const {
    return {cells_.get() + line_start_[line], cells_.get() + line_start_[line + 1]};
  }

  [[nodiscard]] Square square_of(Cell cell) const {
    return {board_index_[lines_of_[cell][0]], board_index_[lines_of_[cell][1]]};
  }

  [[nodiscard]] std::optional<Cell> cell_at(Square square) const;

 private:
  int queens_missing_;
  bool leaps_;
  LineId rows_ = 0;
  std::vector<int> board_index_;  ///< Where each row and column is on the board.
  std::vector<CellLines> lines_of_;
  std::vector<std::size_t> line_start_;  ///< Where each line's list begins in `cells_`.
  CellArray cells_;
};

}  // namespace nqueens::constraint
