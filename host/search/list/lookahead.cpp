#include "host/search/list/lookahead.hpp"

#include <algorithm>
#include <utility>

namespace nqueens::listing {

Lookahead::Lookahead(const Board& board)
    : board_(&board), squares_(board, {}), state_(squares_, {}), root_(state_.undo_point()) {}

Lookahead::Verdict Lookahead::judge(std::span<const int> prefix) {
  using Status = constraint::Search::Status;
  if (!last_solution_.empty() &&
      std::ranges::equal(prefix, std::span(last_solution_).first(prefix.size()))) {
    return Verdict::alive;
  }
  const bool resumes = search_ && std::ranges::equal(prefix, prefix_);
  const Status status = (resumes ? *search_ : start_search(prefix)).advance();
  if (status == Status::paused) return Verdict::undecided;
  search_.reset();
  if (status == Status::exhausted) return Verdict::dead;
  last_solution_ = solution_of(state_, *board_);
  return Verdict::alive;
}

constraint::Search& Lookahead::start_search(std::span<const int> prefix) {
  prefix_.assign(prefix.begin(), prefix.end());
  state_.undo(root_);
  for (int row = 0; std::cmp_less(row, prefix.size()); ++row) {
    if (prefix[row] != kNoQueen) {
      // A fixed queen has no cell.
      if (const auto cell = squares_.cell_at({row, prefix[row]})) state_.place(*cell);
      continue;
    }
    for (int column = 0; column < board_->columns; ++column) {
      const auto cell = squares_.cell_at({row, column});
      if (cell && state_.is_open(*cell)) state_.close(*cell);
    }
  }
  return search_.emplace(state_);
}

}  // namespace nqueens::listing
