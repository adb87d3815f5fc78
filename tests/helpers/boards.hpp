// Random small boards, and their solutions by a brute force that shares no code with the product.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "nqueens/board.hpp"

namespace nqueens::testing {

[[nodiscard]] inline bool attack(Square a, Square b) {
  return a.row == b.row || a.column == b.column ||
         std::abs(a.row - b.row) == std::abs(a.column - b.column);
}

[[nodiscard]] bool attack(const Board& board, Square a, Square b);

/// Each row's column, or `kNoQueen`.
using Columns = std::vector<int>;

/// Boards of any shape up to 7 a side, with any number of queens, fixed queens and blocked squares.
/// Many are symmetric.
[[nodiscard]] std::vector<Board> random_boards(int count, std::uint64_t seed,
                                               RuleSet rules = RuleSet::queen);

/// In lexicographic order.
[[nodiscard]] std::vector<Columns> brute_force_solutions(const Board& board);

/// The smallest solution of each class under the board's symmetries, in lexicographic order.
[[nodiscard]] std::vector<Columns> brute_force_classes(const Board& board);

[[nodiscard]] Columns columns_of(const Placement& placement);

/// The number of queens wanted, and then the board as a grid.
[[nodiscard]] std::string drawn(const Board& board);

}  // namespace nqueens::testing
