// Validates a board, classifies it, and describes it in messages.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "host_device/piece.hpp"
#include "nqueens/board.hpp"

namespace nqueens {

/// Returns the board in the normal form that the searches take: `queens` is set, and the squares
/// are sorted and distinct. Throws `InputError` if the board is invalid; the message numbers rows
/// and columns from `base`.
[[nodiscard]] Board checked(Board board, int base = 0);

/// The rules that a user may choose.
[[nodiscard]] std::vector<RuleSet> selectable_rules();

/// Throws `InputError` unless the board is for ordinary queens. `what` names the command.
void require_queens(const Board& board, std::string_view what);

/// The longest side that the backtrack engine takes, under the board's rules and for its queens.
[[nodiscard]] int max_backtrack_side(const Board& board);

[[nodiscard]] inline bool fits_backtrack(const Board& board) {
  return std::max(board.rows, board.columns) <= max_backtrack_side(board);
}

/// Whether the board is a torus whose side allows no solution, by the theorems of Euler and Pólya.
[[nodiscard]] bool is_impossible_torus(const Board& board);

/// Throws `InputError` if the board is too large or small for a search of every solution. `what`
/// names the command, for the message.
void require_searchable(const Board& board, std::string_view what);

[[nodiscard]] inline bool is_on(const Board& board, Square square) {
  return square.row >= 0 && square.row < board.rows && square.column >= 0 &&
         square.column < board.columns;
}

/// Throws `InputError` if the square is off the board. `what` names it, such as "fixed queen".
void require_on(const Board& board, Square square, std::string_view what, int base = 0);

/// No fixed queens or blocked squares.
[[nodiscard]] inline bool is_empty(const Board& board) {
  return board.fixed.empty() && board.blocked.empty();
}

/// N queens on an N x N board, which may have fixed queens and blocked squares.
[[nodiscard]] inline bool is_full_square(const Board& board) {
  return board.rows == board.columns && board.queens_wanted() == board.rows;
}

/// N ordinary queens on an empty N x N board.
[[nodiscard]] inline bool is_plain(const Board& board) {
  return is_empty(board) && is_full_square(board) && board.rules == RuleSet::queen;
}

/// Whether each row and column fits a 32-bit mask.
[[nodiscard]] bool fits_masks(const Board& board);

/// Whether it is for ordinary queens, with one side at most `kMaxNarrowSide`, and the other at most
/// `kMaxSearchSide`.
[[nodiscard]] bool is_narrow(const Board& board);

/// Whether a `checked` board is too wide for masks, or so heavily blocked that choosing each line
/// with care beats a faster inner loop.
[[nodiscard]] bool is_hard(const Board& board);

/// Whether a board has fixed queens or blocked squares, and few enough queens to place that a
/// search of all its solutions might end.
[[nodiscard]] inline bool may_have_few_solutions(const Board& board) {
  constexpr int kMaxFreeQueens = 64;
  return !is_empty(board) && std::ssize(board.fixed) + kMaxFreeQueens >= board.queens_wanted();
}

/// "N=8", "N=8 under toroidal rules", or "6x10 with 6 queens (2 fixed) and 5 blocked squares".
[[nodiscard]] std::string describe(const Board& board);

/// "(2, 5)".
[[nodiscard]] std::string describe(Square square, int base);

}  // namespace nqueens
