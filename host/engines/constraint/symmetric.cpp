// Queens are placed, and squares closed, a whole orbit at a time, so the state stays symmetric.
#include "host/engines/constraint/symmetric.hpp"

#include <vector>

#include "host/engines/constraint/state.hpp"

namespace nqueens::constraint {
namespace {

class OrbitSearch {
 public:
  OrbitSearch(Symmetry symmetry, const Board& board) : squares_(board), state_(squares_) {
    for (Cell cell = 0; cell < squares_.size(); ++cell) {
      const Square image = symmetry.image(squares_.square_of(cell), board.rows, board.columns);
      image_.push_back(squares_.cell_at(image).value_or(cell));
    }
  }

  Uint128 count(const std::stop_token& stop) {
    if (state_.queens_missing() == 0) return 1;
    Uint128 solutions = 0;
    while (!state_.is_dead_end() && !stop.stop_requested()) {
      const Cell first = state_.first_open(state_.tightest_line());
      const State::UndoPoint before = state_.undo_point();
      if (place_orbit(first)) solutions += count(stop);
      state_.undo(before);
      for (Cell cell = first; state_.is_open(cell); cell = image_[cell]) state_.close(cell);
    }
    return solutions;
  }

 private:
  /// Returns false if the orbit's queens attack each other or are too many.
  bool place_orbit(Cell first) {
    for (Cell cell = first; state_.is_open(cell) && state_.queens_missing() > 0;) {
      state_.place(cell);
      cell = image_[cell];
      if (cell == first) return true;
    }
    return false;
  }

  OpenSquares squares_;
  State state_;
  std::vector<Cell> image_;
};

}  // namespace

Uint128 count_unchanged_by(Symmetry symmetry, const Board& board, const std::stop_token& stop) {
  return OrbitSearch(symmetry, board).count(stop);
}

}  // namespace nqueens::constraint
