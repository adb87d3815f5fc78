#include "host/board/conflicts.hpp"

#include <fmt/format.h>

#include <vector>

#include "nqueens/errors.hpp"

namespace nqueens {

void require_conflicts(std::span<const std::uint32_t> board, std::uint64_t claimed) {
  const std::size_t size = board.size();
  // The columns, then the rising diagonals, then the falling ones.
  std::vector<std::uint32_t> queens_on_line(5 * size);
  for (std::size_t row = 0; row < size; ++row) {
    const std::size_t column = board[row];
    if (column >= size)
      throw MachineError(
          "the best board has a queen off its edge: a fault in the machine or in nqueens");
    for (const std::size_t line : {column, size + row + column, (4 * size) + row - column})
      ++queens_on_line[line];
  }
  std::uint64_t pairs = 0;
  for (const std::uint64_t queens : queens_on_line) pairs += queens * (queens - 1) / 2;
  if (pairs != claimed) {
    throw MachineError(fmt::format(
        "the best board has {} conflicts but was scored {}: a fault in the machine or in nqueens",
        pairs, claimed));
  }
}

}  // namespace nqueens
