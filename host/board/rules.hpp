// Whether a board makes sense, and what kind it is.
#pragma once

#include <string>
#include <string_view>

#include "nqueens/board.hpp"

namespace nqueens {

/// The same board in the one form that the searches take: `queens` is set, and the squares are
/// sorted and distinct. Throws `InputError`, naming squares as counted from `base`.
[[nodiscard]] Board checked(Board board, int base = 0);

/// Throws `InputError` if `what`, which visits every solution, cannot take a board of this size.
void require_searchable(const Board& board, std::string_view what);

[[nodiscard]] inline bool is_on(const Board& board, Square square) {
  return square.row >= 0 && square.row < board.rows && square.column >= 0 &&
         square.column < board.columns;
}

/// Throws `InputError`, which calls the square `what`.
void require_on(const Board& board, Square square, std::string_view what, int base = 0);

/// No fixed queens or blocked squares.
[[nodiscard]] inline bool is_empty(const Board& board) {
  return board.fixed.empty() && board.blocked.empty();
}

/// N queens on an N x N board, which may have fixed queens and blocked squares.
[[nodiscard]] inline bool is_full_square(const Board& board) {
  return board.rows == board.columns && board.queens_wanted() == board.rows;
}

/// N queens on an empty N x N board.
[[nodiscard]] inline bool is_plain(const Board& board) {
  return is_empty(board) && is_full_square(board);
}

/// Each line fits a mask.
[[nodiscard]] bool fits_masks(const Board& board);

/// For a `checked` board: whether it is too wide for masks, or so constrained that choosing each
/// line with care beats a faster loop.
[[nodiscard]] bool is_hard(const Board& board);

/// "N=8", or "6x10 with 6 queens (2 fixed) and 5 blocked squares".
[[nodiscard]] std::string describe(const Board& board);

/// "(2, 5)".
[[nodiscard]] std::string describe(Square square, int base);

}  // namespace nqueens
