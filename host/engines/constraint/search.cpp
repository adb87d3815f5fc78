#include "host/engines/constraint/search.hpp"

namespace nqueens::constraint {

Search::Step Search::advance() {
  for (std::uint64_t made = 0; made < kChoicesPerSpell; ++made) {
    if (alive_ && state_->queens_missing() <= queens_left_) {
      alive_ = false;
      return Step::found;
    }
    if (alive_) {
      choices_.push_back({state_->first_open(state_->most_troubled_line()), state_->mark()});
      state_->put(choices_.back().cell);
    } else if (choices_.empty()) {
      return Step::exhausted;
    } else {
      state_->undo(choices_.back().before);
      state_->close(choices_.back().cell);
      choices_.pop_back();
    }
    alive_ = state_->settle();
  }
  return Step::paused;
}

Uint128 count_below(State& state, const std::stop_token& stop) {
  // Any open square will do for the last queen.
  Search search(state, 1);
  Uint128 solutions = 0;
  while (!stop.stop_requested()) {
    const Search::Step step = search.advance();
    if (step == Search::Step::exhausted) break;
    if (step == Search::Step::found)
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
