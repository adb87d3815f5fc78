// A board's fixed queens and blocked squares, as the operators read them. Every board of a run has
// the fixed queens in place, and a queen on a blocked square counts as one conflict.
#pragma once

#include <cstddef>
#include <cstdint>

namespace nqueens::genetic {

/// The index of a gene, an individual or an island.
using Index = std::uint32_t;

/// A view of one array, which has four parts. Without the array, the board is empty.
///
///   rows      N words   the free rows, and then the fixed queens' rows
///   columns   N words   the free columns, and then the fixed queens' columns, in the same order
///   is fixed  N words   by row
///   blocked   N^2 bits  by row, and then by column
struct Constraints {
  const Index* words = nullptr;
  Index side = 0;
  Index fixed = 0;  ///< The number of fixed queens.

  [[nodiscard]] constexpr bool is_empty() const { return words == nullptr; }
  [[nodiscard]] constexpr std::size_t size() const {
    return (std::size_t{side} * 3) + (((side * side) + 31) / 32);
  }

  [[nodiscard]] constexpr Index row(Index i) const { return is_empty() ? i : words[i]; }
  [[nodiscard]] constexpr Index column(Index i) const { return is_empty() ? i : words[side + i]; }

  [[nodiscard]] constexpr bool is_fixed(Index row) const {
    return !is_empty() && words[(2 * side) + row] != 0;
  }

  /// 1 for a blocked square, and otherwise 0.
  [[nodiscard]] constexpr Index penalty(Index row, Index column) const {
    const Index square = (row * side) + column;
    return is_empty() ? 0 : words[(3 * side) + (square / 32)] >> (square % 32) & 1;
  }
};

}  // namespace nqueens::genetic
