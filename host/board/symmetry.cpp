#include "host/board/symmetry.hpp"

#include <algorithm>
#include <utility>

namespace nqueens {

std::vector<Symmetry> symmetries_of(const Board& board) {
  std::vector<Symmetry> kept{{}};
  for (int steps = 1; steps < (board.rows == board.columns ? 8 : 4); ++steps) {
    const Symmetry symmetry{(steps & 4) != 0, (steps & 2) != 0, (steps & 1) != 0};
    const auto keeps = [&](const std::vector<Square>& squares) {
      return std::ranges::all_of(squares, [&](Square square) {
        return std::ranges::binary_search(squares,
                                          symmetry.image(square, board.rows, board.columns));
      });
    };
    if (keeps(board.fixed) && keeps(board.blocked)) kept.push_back(symmetry);
  }
  return kept;
}

Board transposed(Board board) {
  std::swap(board.rows, board.columns);
  for (std::vector<Square>* squares : {&board.fixed, &board.blocked}) {
    for (Square& square : *squares) std::swap(square.row, square.column);
    std::ranges::sort(*squares);
  }
  return board;
}

}  // namespace nqueens
