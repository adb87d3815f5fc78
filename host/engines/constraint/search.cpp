#include "host/engines/constraint/search.hpp"

namespace nqueens::constraint {

Search::Status Search::advance() {
  for (std::uint64_t made = 0; made < kMaxStepsPerAdvance; ++made) {
    if (alive_ && state_->queens_missing() <= queens_left_) {
      alive_ = false;
      return Status::found;
    }
    if (alive_) {
      choices_.push_back({state_->first_open(state_->branching_line()), state_->undo_point()});
      state_->place(choices_.back().cell);
    } else if (choices_.empty()) {
      return Status::exhausted;
    } else {
      state_->undo(choices_.back().before);
      state_->close(choices_.back().cell);
      choices_.pop_back();
    }
    alive_ = state_->propagate();
  }
  return Status::paused;
}

Uint128 count_below(State& state) {
  // Any open square will do for the last queen.
  Search search(state, 1);
  Uint128 solutions = 0;
  for (auto status = search.advance(); status != Search::Status::exhausted;
       status = search.advance()) {
    if (status == Search::Status::found)
      solutions += state.queens_missing() == 0 ? 1 : state.open_cells();
  }
  return solutions;
}

std::vector<int> solution_of(const State& state, const Board& board) {
  std::vector<int> columns(board.rows, kNoQueen);
  for (const Square queen : board.fixed) columns[queen.row] = queen.column;
  for (const Cell cell : state.queens()) {
    const Square queen = state.squares().square_of(cell);
    columns[queen.row] = queen.column;
  }
  return columns;
}

}  // namespace nqueens::constraint
