#include "host/board/symmetry.hpp"

#include <algorithm>
#include <utility>

#include "host_device/piece.hpp"

namespace nqueens {
namespace {

void add_symmetries(const Board& board, Square shift, std::vector<Symmetry>& kept) {
  for (int steps = 0; steps < (board.rows == board.columns ? 8 : 4); ++steps) {
    const Symmetry symmetry{(steps & 4) != 0, (steps & 2) != 0, (steps & 1) != 0, shift};
    const auto keeps = [&](const std::vector<Square>& squares) {
      return symmetry == Symmetry() || std::ranges::all_of(squares, [&](Square square) {
               return std::ranges::binary_search(squares,
                                                 symmetry.image(square, board.rows, board.columns));
             });
    };
    const bool swaps_diagonals = symmetry.flips != symmetry.mirrors;
    if ((!swaps_diagonals || piece_of(board.rules).has_both_diagonals) && keeps(board.fixed) &&
        keeps(board.blocked))
      kept.push_back(symmetry);
  }
}

}  // namespace

std::vector<Symmetry> symmetries_of(const Board& board) {
  std::vector<Symmetry> kept;
  add_symmetries(board, {}, kept);
  return kept;
}

std::vector<Symmetry> symmetries_with_shifts(const Board& board) {
  const int shifts = piece_of(board.rules).wraps ? board.rows * board.columns : 1;
  std::vector<Symmetry> kept;
  for (int i = 0; i < shifts; ++i)
    add_symmetries(board, {i / board.columns, i % board.columns}, kept);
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
