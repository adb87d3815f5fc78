// The one work item of the CPU and CUDA searches.
#pragma once

#include <array>
#include <cstdint>

#include "nqueens/detail/bits.hpp"

namespace nqueens::detail {

inline constexpr int kMaxShapeRows = 32;

/// Rows that each need a queen. Queens already placed, blocked squares and the edge of the board
/// all show only as squares that are not open. First row and last are at most 31 apart.
struct Shape {
  int rows = 0;
  std::array<Mask, kMaxShapeRows> open{};
  std::array<std::uint8_t, kMaxShapeRows> gap{};  ///< Distance from each row to the next.
};

/// The searches count the last row as they place the one before it, so they need two.
constexpr bool needs_search(const Shape& shape) { return shape.rows >= 2; }

constexpr std::uint64_t count_without_search(const Shape& shape) {
  return shape.rows == 0 ? 1 : static_cast<std::uint64_t>(count_bits(shape.open[0]));
}

}  // namespace nqueens::detail
