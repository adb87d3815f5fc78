// Two staircases of knight's moves solve any even square board from N=4. If N mod 6 is 2, the
// simple pair would share a diagonal, so the first starts near the centre and wraps round, and the
// second is its half turn. The columns are:
//
//   N=6:  1 3 5    0 2 4
//   N=8:  3 5 7 1  6 0 2 4
//
// A board with k queens, of any shape, takes the first k rows of a square solution. On a torus that
// has any solution, one staircase wraps round twice.
#include "host/search/solve/construct.hpp"

#include <algorithm>

#include "host/board/rules.hpp"

namespace nqueens {
namespace {

constexpr int kMinSize = 4;

int column_of(int row, int size) {
  // The staircases leave the main diagonal free, so an odd board adds a queen in its corner.
  const int even = size - (size % 2);
  const int half = even / 2;
  if (row == even) return row;
  if (even % 6 != 2) return row < half ? (2 * row) + 1 : 2 * (row - half);
  const auto step = [&](int from_edge) {
    const int column = (2 * from_edge) + half - 1;
    return column < even ? column : column - even;
  };
  return row < half ? step(row) : even - 1 - step(even - 1 - row);
}

}  // namespace

std::optional<Placement> construct(const Board& board) {
  const int queens = board.queens_wanted();
  if (piece_of(board.rules).wraps) {
    if (is_impossible_torus({.rows = board.rows, .columns = board.rows, .rules = board.rules}))
      return std::nullopt;
    return Placement(board.rows, board.columns, [queens, side = board.rows](int row) {
      return row < queens ? 2 * row % side : kNoQueen;
    });
  }
  const int size = std::max(queens, kMinSize);
  if (size <= board.columns) {
    return Placement(board.rows, board.columns, [queens, size](int row) {
      return row < queens ? column_of(row, size) : kNoQueen;
    });
  }
  if (size > board.rows) return std::nullopt;
  // The board is narrower than the smallest solution, N=4, so it takes that one's first columns.
  return Placement(board.rows, board.columns, [queens](int row) {
    return row < kMinSize && column_of(row, kMinSize) < queens ? column_of(row, kMinSize)
                                                               : kNoQueen;
  });
}

}  // namespace nqueens
