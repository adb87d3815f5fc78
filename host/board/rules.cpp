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
  const Attacks found = find_attacks(board.rows, board.columns, board.fixed);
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

void require_searchable(const Board& board, std::string_view what) {
  const int max_side = is_empty(board) ? kMaxCountSize : kMaxSearchSide;
  if (std::min(board.rows, board.columns) >= 1 && std::max(board.rows, board.columns) <= max_side) {
    return;
  }
  throw InputError(fmt::format("{} takes {} with sides from 1 to {}, not {}x{}", what,
                               is_empty(board) ? "an empty board" : "a board", max_side, board.rows,
                               board.columns));
}

bool fits_masks(const Board& board) { return std::max(board.rows, board.columns) <= kMaxCountSize; }

bool is_narrow(const Board& board) {
  const auto [shorter, longer] = std::minmax(board.rows, board.columns);
  return shorter >= 1 && shorter <= kMaxNarrowSide && longer <= kMaxSearchSide;
}

bool is_hard(const Board& board) {
  // With fewer queens than this, any search finishes at once.
  constexpr int kMinHardQueens = 20;
  const auto area = static_cast<std::uint64_t>(board.rows) * board.columns;
  const bool mostly_blocked = 10 * board.blocked.size() >= 7 * area;
  return !fits_masks(board) || (mostly_blocked && board.queens_wanted() >= kMinHardQueens);
}

std::string describe(const Board& board) {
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
