#include "host/board/rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "host/board/attacks.hpp"
#include "nqueens/count.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

void normalise_squares(std::vector<Square>& squares, std::string_view what, const Board& board,
                       int base) {
  for (const Square square : squares) require_on(board, square, what, base);
  if (!std::ranges::is_sorted(squares)) std::ranges::sort(squares);
  squares.erase(std::ranges::unique(squares).begin(), squares.end());
}

void require_no_attacks(const Board& board, int base) {
  constexpr std::size_t kMaxNamed = 5;
  const Attacks found = find_attacks(board, board.fixed);
  if (found.pairs.empty()) return;
  std::vector<std::string> named;
  for (const Attack& attack : found.pairs) {
    if (named.size() < kMaxNamed) named.push_back(describe(attack, base));
  }
  if (found.pairs.size() > kMaxNamed) named.emplace_back("and more");
  throw InputError(
      fmt::format("fixed queens attack each other: {}. Squares are (row, column), from {}",
                  fmt::join(named, "; "), base));
}

}  // namespace

Board checked(Board board, int base) {
  for (const int side : {board.rows, board.columns}) {
    if (side >= 1 && side <= kMaxBoardSide) continue;
    throw InputError(
        fmt::format("a side must be a whole number from 1 to {}, not {}", kMaxBoardSide, side));
  }
  if (board.rules >= RuleSet::half_turn) throw InputError("there are no such rules");
  if (piece_of(board.rules).wraps && board.rows != board.columns) {
    throw InputError(fmt::format("{} rules need a square board, not {}x{}", to_string(board.rules),
                                 board.rows, board.columns));
  }
  const int queens = board.queens_wanted();
  if (queens < 0) throw InputError(fmt::format("there cannot be {} queens", queens));
  board.queens = queens;
  normalise_squares(board.fixed, "fixed queen", board, base);
  normalise_squares(board.blocked, "blocked square", board, base);
  if (!board.fixed.empty()) require_no_attacks(board, base);
  for (const Square queen : board.fixed) {
    if (!std::ranges::binary_search(board.blocked, queen)) continue;
    throw InputError(
        fmt::format("the fixed queen {} is on a blocked square", describe(queen, base)));
  }
  if (std::cmp_greater(board.fixed.size(), queens)) {
    throw InputError(fmt::format("the fixed queens, {}, are more than the {} asked for",
                                 board.fixed.size(), queens));
  }
  return board;
}

void require_on(const Board& board, Square square, std::string_view what, int base) {
  if (is_on(board, square)) return;
  throw InputError(fmt::format("the {} {} is off the {}x{} board", what, describe(square, base),
                               board.rows, board.columns));
}

std::vector<RuleSet> selectable_rules() {
  std::vector<RuleSet> rules;
  for (std::size_t i = 0; !kPieces.at(i).has_image; ++i) rules.push_back(static_cast<RuleSet>(i));
  return rules;
}

void require_queens(const Board& board, std::string_view what) {
  if (board.rules == RuleSet::queen) return;
  throw InputError(fmt::format(
      "{} takes only ordinary queens; count, estimate, solve, list and verify take {} rules", what,
      to_string(board.rules)));
}

int max_backtrack_side(const Board& board) {
  const bool has_many = board.rules == RuleSet::queen && board.queens_wanted() > kMaxFewQueens;
  return has_many ? kMaxCountSize : piece_of(board.rules).max_side;
}

bool is_impossible_torus(const Board& board) {
  const Piece& piece = piece_of(board.rules);
  return piece.wraps && is_full_square(board) &&
         (board.rows % 2 == 0 || (piece.has_both_diagonals && board.rows % 3 == 0));
}

void require_searchable(const Board& board, std::string_view what) {
  const bool is_torus = piece_of(board.rules).wraps;
  const int max_side = is_empty(board) || is_torus ? max_backtrack_side(board) : kMaxSearchSide;
  if (std::min(board.rows, board.columns) >= 1 && std::max(board.rows, board.columns) <= max_side) {
    return;
  }
  const std::string_view kind = is_empty(board) ? "an empty board" : "a board";
  const std::string sides = is_empty(board) && board.rules == RuleSet::queen
                                ? fmt::format("{}, or to {} with up to {} queens", kMaxCountSize,
                                              piece_of(board.rules).max_side, kMaxFewQueens)
                                : std::to_string(max_side);
  throw InputError(fmt::format("{} takes {} with sides from 1 to {}, not {}x{}", what,
                               is_torus ? "a torus" : kind, sides, board.rows, board.columns));
}

bool fits_masks(const Board& board) { return std::max(board.rows, board.columns) <= kMaxCountSize; }

bool is_narrow(const Board& board) {
  const auto [shorter, longer] = std::minmax(board.rows, board.columns);
  return board.rules == RuleSet::queen && shorter >= 1 && shorter <= kMaxNarrowSide &&
         longer <= kMaxSearchSide;
}

bool is_hard(const Board& board) {
  // With fewer queens than this, any search finishes at once.
  constexpr int kMinHardQueens = 20;
  const auto area = static_cast<std::uint64_t>(board.rows) * board.columns;
  const bool mostly_blocked = 10 * board.blocked.size() >= 7 * area;
  return !fits_masks(board) || (mostly_blocked && board.queens_wanted() >= kMinHardQueens);
}

std::string describe(const Board& board) {
  if (board.rules != RuleSet::queen) {
    const std::string squares =
        describe({board.rows, board.columns, board.queens, board.fixed, board.blocked});
    return fmt::format("{} under {} rules", squares, to_string(board.rules));
  }
  if (is_plain(board)) return fmt::format("N={}", board.rows);
  const auto plural = [](auto count) { return count == 1 ? "" : "s"; };
  std::string text = fmt::format("{}x{} with {} queen{}", board.rows, board.columns,
                                 board.queens_wanted(), plural(board.queens_wanted()));
  if (!board.fixed.empty()) text += fmt::format(" ({} fixed)", board.fixed.size());
  if (const std::size_t blocked = board.blocked.size(); blocked > 0) {
    text += fmt::format(" and {} blocked square{}", blocked, plural(blocked));
  }
  return text;
}

std::string describe(Square square, int base) {
  return fmt::format("({}, {})", std::int64_t{square.row} + base,
                     std::int64_t{square.column} + base);
}

}  // namespace nqueens
