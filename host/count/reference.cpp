#include "host/count/reference.hpp"

#include <cstdlib>

namespace nqueens::reference {
namespace {

Uint128 count_from(Board& board, int row, const std::stop_token& stop) {
  const int size = static_cast<int>(board.size());
  if (row == size) return 1;
  if (board[row] != kEmpty) return count_from(board, row + 1, stop);

  Uint128 solutions = 0;
  for (int column = 0; column < size && !stop.stop_requested(); ++column) {
    if (!is_safe(board, row, column)) continue;
    board[row] = column;
    solutions += count_from(board, row + 1, stop);
    board[row] = kEmpty;
  }
  return solutions;
}

}  // namespace

bool is_safe(const Board& board, int row, int column) {
  const int size = static_cast<int>(board.size());
  for (int other = 0; other < size; ++other) {
    if (board[other] == kEmpty) continue;
    const bool same_column = board[other] == column;
    const bool same_diagonal = std::abs(board[other] - column) == std::abs(other - row);
    if (same_column || same_diagonal) return false;
  }
  return true;
}

Uint128 count_completions(Board board, const std::stop_token& stop) {
  return count_from(board, 0, stop);
}

}  // namespace nqueens::reference
