// A search's place among the open squares: queens are put down and squares closed, and all of it
// can be undone.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "host/engines/constraint/open_squares.hpp"

namespace nqueens::constraint {

class State {
 public:
  struct Mark {
    std::size_t closed = 0;
    std::size_t queens = 0;
    std::array<int, 2> live_lines{};
  };

  /// The squares must outlive it.
  explicit State(const OpenSquares& squares);

  [[nodiscard]] const OpenSquares& squares() const { return *squares_; }
  [[nodiscard]] bool is_open(Cell cell) const { return is_open_[cell] != 0; }
  [[nodiscard]] std::size_t open_cells() const { return squares_->size() - closed_count_; }
  [[nodiscard]] int open_on(LineId row_or_column) const { return open_on_[row_or_column]; }
  [[nodiscard]] std::span<const Cell> queens() const { return queens_; }

  [[nodiscard]] int queens_missing() const {
    return squares_->queens_missing() - static_cast<int>(queens_.size());
  }

  /// Too few rows or columns have an open square.
  [[nodiscard]] bool is_dead() const {
    return live_lines_[0] < queens_missing() || live_lines_[1] < queens_missing();
  }

  /// Whether some other line could take this one's queen.
  [[nodiscard]] bool may_stay_empty(LineId line) const {
    return live_lines_[line < squares_->rows() ? 0 : 1] > queens_missing();
  }

  // These two take an open cell.
  void put(Cell cell);
  void close(Cell cell);

  /// Puts down every queen that is forced. False if that shows the state to be dead.
  [[nodiscard]] bool settle();

  [[nodiscard]] Mark mark() const { return {closed_count_, queens_.size(), live_lines_}; }
  void undo(const Mark& mark);

  // These need a state that is neither dead nor solved.

  /// The row or column with the fewest open squares, for how often it has been the one to run dry.
  [[nodiscard]] LineId most_troubled_line();
  /// The first with the fewest, whatever has happened before.
  [[nodiscard]] LineId tightest_line() const;
  [[nodiscard]] Cell first_open(LineId line) const;

 private:
  void count_closed(std::size_t from);
  void blame_a_dry_line(std::size_t from);

  const OpenSquares* squares_;
  std::vector<std::uint16_t> is_open_;  ///< Not bytes, whose stores might alias anything.
  std::vector<int> open_on_;
  std::array<int, 2> live_lines_;  ///< Rows, and columns, that have an open square.
  std::vector<Cell> queens_;
  std::vector<Cell> closed_;
  std::size_t closed_count_ = 0;
  std::vector<LineId> singles_;  ///< Lines that have come down to one square.
  std::size_t single_count_ = 0;
  std::vector<float> times_dry_;
  std::vector<std::int32_t> trouble_;
};

}  // namespace nqueens::constraint
