#include "host/engines/reference/search.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>

namespace nqueens::reference {
namespace {

using Kind = TraceStep::Kind;

/// The topmost queen that attacks this square of an empty row.
std::optional<Square> attacker_of(const Queens& queens, Square square,
                                  RuleSet rules = RuleSet::queen) {
  const auto rows = static_cast<int>(queens.size());
  for (int row = 0; row < rows; ++row) {
    if (queens[row] != kEmpty && attack(piece_of(rules), rows, {row, queens[row]}, square))
      return Square{row, queens[row]};
  }
  return std::nullopt;
}

AttackLine line_between(Square a, Square b) {
  if (a.column == b.column) return AttackLine::column;
  return a.row + a.column == b.row + b.column ? AttackLine::rising_diagonal
                                              : AttackLine::falling_diagonal;
}

class TextbookSearch {
 public:
  TextbookSearch(const Board& board, const std::stop_token& stop, const StepVisitor& on_step)
      : board_(&board), queens_(board.rows, kEmpty), stop_(&stop), on_step_(&on_step) {
    for (const Square queen : board.fixed) queens_[queen.row] = queen.column;
  }

  /// `missing` queens are still to be placed, and `spare` more rows must stay empty.
  Uint128 count_from(int row, int missing, int spare) {
    if (missing == 0) return 1;
    if (spare < 0) return 0;
    if (queens_[row] != kEmpty) return count_from(row + 1, missing, spare);

    Uint128 solutions = count_from(row + 1, missing, spare - 1);
    for (int column = 0; column < board_->columns && !stop_->stop_requested(); ++column) {
      const Square square{row, column};
      if (const std::optional<Square> attacker = attacker_of(queens_, square, board_->rules)) {
        report(Kind::rejected, square, attacker);
      } else if (!std::ranges::binary_search(board_->blocked, square)) {
        queens_[row] = column;
        report(Kind::placed, square);
        if (missing == 1) report(Kind::solved, square);
        solutions += count_from(row + 1, missing - 1, spare);
        queens_[row] = kEmpty;
        report(Kind::retreated, square);
      }
    }
    return solutions;
  }

 private:
  void report(Kind kind, Square square, std::optional<Square> attacker = {}) const {
    if (!*on_step_ || stop_->stop_requested()) return;
    TraceStep step{kind, square};
    if (attacker) step.reason = Attack{*attacker, square, line_between(*attacker, square)};
    (*on_step_)(step);
  }

  const Board* board_;
  Queens queens_;
  const std::stop_token* stop_;
  const StepVisitor* on_step_;
};

}  // namespace

bool attack(const Piece& piece, int size, Square a, Square b) {
  const int down = b.row - a.row;
  const int across = b.column - a.column;
  const auto is_zero = [&](int offset) { return (piece.wraps ? offset % size : offset) == 0; };
  return across == 0 || is_zero(across - down) ||
         (piece.has_both_diagonals && is_zero(across + down)) ||
         (piece.leaps && std::abs(down * across) == 2);
}

bool is_safe(const Queens& queens, int row, int column) {
  return !attacker_of(queens, {row, column});
}

Uint128 count(const Board& board, const std::stop_token& stop, const StepVisitor& on_step) {
  const int queens = board.queens_wanted();
  return TextbookSearch(board, stop, on_step)
      .count_from(0, queens - static_cast<int>(board.fixed.size()), board.rows - queens);
}

Uint128 count_completions(const Queens& queens, const std::stop_token& stop) {
  Board board = Board::square(static_cast<int>(queens.size()));
  for (int row = 0; row < board.rows; ++row) {
    if (queens[row] != kEmpty) board.fixed.push_back({row, queens[row]});
  }
  return count(board, stop);
}

}  // namespace nqueens::reference
