// The work item of the backtrack searches, on the CPU and on the GPU.
#pragma once

#include <array>
#include <cstdint>

#include "host_device/piece.hpp"

namespace nqueens {

inline constexpr int kMaxShapeRows = 32;

/// On a board that is over 32 wide, more rows than this would not fit a kernel's stack.
inline constexpr int kMaxWideShapeRows = 20;

/// The rules and the width of a board, which choose the `Step` of a search.
struct Game {
  RuleSet rules = RuleSet::queen;
  std::uint8_t width = kMaskBits;

  [[nodiscard]] constexpr int max_shape_rows() const {
    return width > kMaskBits ? kMaxWideShapeRows : kMaxShapeRows;
  }
};

/// The rows of a board that still need a queen. Placed queens, blocked squares and the edge of the
/// board all appear only as squares that are not open. The first and last rows are less than a
/// mask's bits apart. In this example, bit 0 is the leftmost square and x is attacked:
///
///   x x . .    open[0] = 0b1100, gap[0] = 2
///   Q x x x
///   x x . .    open[1] = 0b1100, gap[1] = 1
///   x . x .    open[2] = 0b1010
struct Shape {
  int rows = 0;
  Game game{};
  /// If queens have images, these rows go outwards from the centre, and the first is this far from
  /// its image.
  std::uint16_t image_gap = 0;
  std::array<WideMask, kMaxShapeRows> open{};
  std::array<std::uint8_t, kMaxShapeRows> gap{};  ///< Distance from each row to the next.
};

/// The searches count the last row's squares as they fill the row before it, so they need two rows.
constexpr bool needs_search(const Shape& shape) { return shape.rows >= 2; }

constexpr std::uint64_t count_without_search(const Shape& shape) {
  return shape.rows == 0 ? 1 : static_cast<std::uint64_t>(count_bits(shape.open[0]));
}

}  // namespace nqueens
