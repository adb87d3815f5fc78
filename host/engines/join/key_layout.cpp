// A diagonal that crosses the cut is leftward in one half and rightward in the other, and gets the
// same key bit in both. On an even board:
//
//             c
//     top   x . . .     leftward, meets row 0 at column c
//           . x . .
//           -------
//   bottom  . . x .     rightward, meets row 0 at column c + 1
//           . . . x
//
// On an odd board the middle row lies between the halves, so the second column is c + 2.
#include "host/engines/join/key_layout.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <span>

namespace nqueens::join {
namespace {

using detail::DiagonalBit;
using detail::Half;

/// The number of open squares on each diagonal of a half.
struct OpenSquareCounts {
  explicit OpenSquareCounts(const Half& half) {
    for (const Half::Column& column : std::span(half.columns).first(half.rows)) {
      for (int row = 0; row < half.rows; ++row) {
        leftward[Half::leftward_at(row, column.index)] += column.open >> row & 1;
        rightward[Half::rightward_at(row, column.index)] += column.open >> row & 1;
      }
    }
  }

  std::array<int, Half::kDiagonals> leftward{};
  std::array<int, Half::kDiagonals> rightward{};
};

/// The piece of a diagonal that lies in one half.
struct Segment {
  DiagonalBit* bit = nullptr;  ///< Where the half records this diagonal's bit.
  int squares = 0;             ///< Open squares only.
};

/// A diagonal with squares in both halves, open or not.
struct Crossing {
  std::array<Segment, 2> segments;

  /// The pairs of open squares, one in each half, that attack each other along this diagonal.
  [[nodiscard]] int clashes() const { return segments[0].squares * segments[1].squares; }
};

/// Hands out the 32 bits of a half's `DiagonalMask::inner`.
class InnerBitAllocator {
 public:
  /// Gives the segment a bit, if two queens could meet on it. Returns false if no bit is left.
  bool assign(Segment segment) {
    if (segment.squares < 2) return true;
    if (next_ == static_cast<int>(DiagonalBit::none)) return false;
    *segment.bit = static_cast<DiagonalBit>(next_++);
    return true;
  }

 private:
  int next_ = static_cast<int>(DiagonalBit::first_inner);
};

}  // namespace

void lay_out_keys(detail::Join& join, int board_size) {
  const std::array squares{OpenSquareCounts(join.halves[0]), OpenSquareCounts(join.halves[1])};
  // `column` is where the diagonal meets the half's row 0, which may be off the board.
  const auto leftward = [&](int side, int column) {
    const int at = Half::leftward_at(0, column);
    return Segment{&join.halves[side].leftward[at], squares[side].leftward[at]};
  };
  const auto rightward = [&](int side, int column) {
    const int at = Half::rightward_at(0, column);
    return Segment{&join.halves[side].rightward[at], squares[side].rightward[at]};
  };
  const int gap = 1 + (board_size % 2);

  // First the diagonals that leave the board before they reach the other half.
  std::array<InnerBitAllocator, 2> inner;
  for (const int side : {0, 1}) {
    join.halves[side].leftward.fill(DiagonalBit::none);
    join.halves[side].rightward.fill(DiagonalBit::none);
    for (int beyond = 1 - std::min(gap, board_size); beyond < join.halves[side].rows; ++beyond) {
      inner[side].assign(leftward(side, board_size - 1 + beyond));
      inner[side].assign(rightward(side, -beyond));
    }
  }

  // Then those that cross the cut, the least likely to clash first.
  std::array<Crossing, 64> crossings;
  std::size_t count = 0;
  for (int column = 0; column + gap < board_size; ++column) {
    crossings[count++] = {{leftward(0, column), rightward(1, column + gap)}};
    crossings[count++] = {{rightward(0, column + gap), leftward(1, column)}};
  }
  const auto by_clashes = std::span(crossings).first(count);
  std::ranges::sort(by_clashes, {}, [](const Crossing& each) { return each.clashes(); });

  join.key_bits = 0;
  int assigned = 0;
  for (const Crossing& crossing : by_clashes) {
    const auto& [top, bottom] = crossing.segments;
    if (crossing.clashes() == 0 && inner[0].assign(top) && inner[1].assign(bottom)) continue;
    // Deal the low 32 bits to the four bytes in turn: 0, 8, 16, 24, 1, 9 and so on. The CPU fills a
    // table for each byte, and a bit that is unused or already split on halves the work for its own
    // table only, so such bits are best spread evenly.
    const int bit = assigned < 32 ? (8 * (assigned % 4)) + (assigned / 4) : assigned;
    ++assigned;
    *top.bit = *bottom.bit = static_cast<DiagonalBit>(bit);
    join.key_bits |= detail::Key{1} << bit;
  }
  // Each edge column belongs to only one half, so one crossing at each edge cannot clash. That
  // leaves at most 2N - 4 key bits.
  assert(assigned <= detail::kMaxKeyBits);
}

}  // namespace nqueens::join
