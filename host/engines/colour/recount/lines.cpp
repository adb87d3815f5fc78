#include "host/engines/colour/recount/lines.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace nqueens::colour::recount {

std::vector<int> line_numbers(LineSet lines, int parity) {
  std::vector<int> numbers;
  for (int i = 0; i < kMaxLines; ++i) {
    if (has(lines, i)) numbers.push_back((2 * i) + parity);
  }
  return numbers;
}

std::vector<std::vector<LineSet>> sets_by_size(int lines) {
  std::vector<std::vector<LineSet>> sets(lines + 1);
  for (LineSet set = 0; set < LineSet{1} << lines; ++set) sets[std::popcount(set)].push_back(set);
  return sets;
}

OpenSquares::OpenSquares(const Board& board) : side_(board.rows) {
  for (int row = 0; row < side_; ++row) {
    for (int column = 0; column < side_; ++column) {
      open_[row][column] = std::ranges::none_of(board.fixed, [&](Square queen) {
        return queen.row == row || queen.column == column ||
               std::abs(queen.row - row) == std::abs(queen.column - column);
      });
    }
  }
  for (const auto [row, column] : board.blocked) open_[row][column] = false;
  for (const auto [row, column] : board.fixed) open_[row][column] = true;
}

}  // namespace nqueens::colour::recount
