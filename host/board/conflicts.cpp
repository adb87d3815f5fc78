#include "host/board/conflicts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

[[noreturn]] void reject(const std::string& flaw) {
  throw MachineError(
      fmt::format("the best board has {}: a fault in the machine or in nqueens", flaw));
}

}  // namespace

void require_conflicts(std::span<const std::uint32_t> board, std::uint64_t claimed,
                       const Board& on) {
  const std::size_t size = board.size();
  std::vector<bool> taken(size);
  // The rising diagonals, then the falling ones.
  std::vector<std::uint32_t> queens_on_diagonal(4 * size);
  for (std::size_t row = 0; row < size; ++row) {
    const std::size_t column = board[row];
    if (column >= size || taken[column]) reject("a column that is repeated or off its edge");
    taken[column] = true;
    ++queens_on_diagonal[row + column];
    ++queens_on_diagonal[(3 * size) + row - column];
  }
  for (const auto [row, column] : on.fixed) {
    if (size > 0 && std::cmp_not_equal(board[row], column)) reject("lost a fixed queen");
  }
  std::uint64_t pairs = 0;
  for (int row = 0; !on.blocked.empty() && std::cmp_less(row, size); ++row)
    pairs +=
        std::ranges::binary_search(on.blocked, Square{row, static_cast<int>(board[row])}) ? 1 : 0;
  for (const std::uint64_t queens : queens_on_diagonal) pairs += queens * (queens - 1) / 2;
  if (pairs != claimed) reject(fmt::format("{} conflicts but was scored {}", pairs, claimed));
}

}  // namespace nqueens
