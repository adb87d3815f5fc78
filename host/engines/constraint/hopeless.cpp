#include "host/engines/constraint/hopeless.hpp"

#include <algorithm>

#include "host/board/matching.hpp"
#include "host/board/rules.hpp"
#include "host/engines/constraint/search.hpp"

namespace nqueens::constraint {

bool is_hopeless(const Board& board) {
  // A wider board skips the short search: its steps are slow, and it usually gets this search
  // anyway.
  constexpr int kMaxSearchedSide = 128;
  constexpr int kMaxAdvances = 16;
  if (is_impossible_torus(board)) return true;
  if (is_empty(board)) return false;
  // The matching is of an ordinary queen's lines, so it holds only for a piece that has them all.
  if (piece_of(board.rules).has_both_diagonals && has_too_few_lines(board)) return true;
  if (std::max(board.rows, board.columns) > kMaxSearchedSide) return false;
  const OpenSquares squares(board, {});
  State state(squares, {});
  Search search(state);
  Search::Status status = Search::Status::paused;
  for (int made = 0; made < kMaxAdvances && status == Search::Status::paused; ++made)
    status = search.advance();
  return status == Search::Status::exhausted;
}

}  // namespace nqueens::constraint
