// A colouring says which lines of a solution hold black queens. The board's symmetries map
// colourings to one another. Only the greatest of each such group is searched, and its weight makes
// up for the rest. docs/colour-units.md defines the weights.
#pragma once

#include <algorithm>
#include <cstdint>

#include "nqueens/detail/colour/quarters.hpp"
#include "nqueens/detail/host_device.hpp"

namespace nqueens::detail {

/// The lines whose queens are black.
struct Colouring {
  LineSet even_rows = 0;
  LineSet even_columns = 0;
  LineSet odd_rows = 0;
  LineSet odd_columns = 0;

  /// Orders the colourings of one class by their four fields, in order.
  [[nodiscard]] constexpr std::uint64_t key() const {
    return std::uint64_t{even_rows << 16 | even_columns} << 32 | (odd_rows << 16 | odd_columns);
  }
};

/// Reverses the low `side` bits: reversed(0b00011, 5) is 0b11000.
constexpr LineSet reversed(LineSet lines, int side) {
  lines = (lines & 0x5555U) << 1 | (lines >> 1 & 0x5555U);
  lines = (lines & 0x3333U) << 2 | (lines >> 2 & 0x3333U);
  lines = (lines & 0x0F0FU) << 4 | (lines >> 4 & 0x0F0FU);
  return ((lines & 0xFFU) << 8 | lines >> 8) >> (kMaxQuarterSide - side);
}

/// The symmetry weights of one class: the colourings with a given number of black even rows.
///
/// `weight` is the definition, and ranks are a short cut to it. The rank of a set of lines is the
/// greatest set of even rows that a symmetry can turn it into. A colouring has weight 0 if any of
/// its sets ranks above its even rows. Otherwise it has the full weight, unless it has a tie: an
/// image that is equal in the leading fields of the key, so that the later fields must be compared.
class ClassSymmetry {
 public:
  static constexpr unsigned kFullWeight = 8;

  /// On a board that is not `symmetric`, every colouring has weight 1.
  constexpr ClassSymmetry(int board_size, bool symmetric, int black_even_rows)
      : even_side_((board_size + 1) / 2),
        odd_side_(board_size / 2),
        symmetric_(symmetric ? 1 : 0),
        // On an even board a flip swaps the colours, so only the middle class maps to itself.
        closed_under_flips_(!is_even() || 2 * black_even_rows == even_side_ ? 1 : 0) {}

  /// The number of different images if this colouring is the greatest of them, and otherwise 0.
  [[nodiscard]] constexpr unsigned weight(const Colouring& colouring) const {
    if (symmetric_ == 0) return 1;
    const std::uint64_t key = colouring.key();
    unsigned unchanged = 0;
    Colouring image = colouring;
    // Each step is a quarter turn. The four turns and their transposes are the eight images.
    NQUEENS_ROLLED_ON_DEVICE
    for (int flips = 0; flips < 4; ++flips, image = flipped(transposed(image))) {
      if (flips % 2 == 1 && closed_under_flips_ == 0) continue;
      const std::uint64_t greater = std::max(image.key(), transposed(image).key());
      if (greater > key) return 0;
      unchanged += (image.key() == key ? 1 : 0) + (transposed(image).key() == key ? 1 : 0);
    }
    return kFullWeight >> count_bits(unchanged - 1);  // 8 / unchanged, which is a power of two.
  }

  /// The rank of a set of even rows or even columns.
  [[nodiscard]] constexpr LineSet even_rank(LineSet lines) const {
    if (symmetric_ == 0) return 0;
    if (!is_even()) return std::max(lines, reversed(lines, even_side_));
    return closed_under_flips_ != 0 ? std::max(lines, lines ^ low_bits(even_side_)) : lines;
  }

  /// The rank of a set of odd rows or odd columns. On an odd board they never become even rows.
  [[nodiscard]] constexpr LineSet odd_rank(LineSet lines) const {
    return is_even() ? even_rank(reversed(lines, odd_side_)) : 0;
  }

  /// False if these even lines give weight 0, whatever the odd lines are.
  [[nodiscard]] constexpr bool may_have_weight(LineSet even_rows, LineSet even_columns) const {
    if (symmetric_ == 0) return true;
    // On an odd board the mirror reverses the columns and leaves the rows alone.
    if (!is_even() && even_rank(even_columns) > even_columns) return false;
    return std::max(even_rank(even_rows), even_rank(even_columns)) <= even_rows;
  }

  /// The weight of `lines`, which must pass `may_have_weight`, with any odd columns that rank below
  /// the even rows. Returns 0 if there is a tie: then each set of odd columns needs `weight`.
  [[nodiscard]] constexpr unsigned usual_weight(const Colouring& lines) const {
    if (symmetric_ == 0) return 1;
    const auto is_own_reverse = [this](LineSet set) { return set == reversed(set, even_side_); };
    const bool tied =
        even_rank(lines.even_columns) == lines.even_rows ||
        (is_even() ? odd_rank(lines.odd_rows) == lines.even_rows
                   : is_own_reverse(lines.even_rows) || is_own_reverse(lines.even_columns));
    return tied ? 0 : kFullWeight;
  }

 private:
  [[nodiscard]] constexpr bool is_even() const { return even_side_ == odd_side_; }

  [[nodiscard]] static constexpr Colouring transposed(const Colouring& lines) {
    return {lines.even_columns, lines.even_rows, lines.odd_columns, lines.odd_rows};
  }

  /// Turns the board upside down. On an even board, even rows become odd and every square changes
  /// colour.
  [[nodiscard]] constexpr Colouring flipped(const Colouring& lines) const {
    const LineSet even_rows = reversed(lines.even_rows, even_side_);
    const LineSet odd_rows = reversed(lines.odd_rows, odd_side_);
    if (!is_even()) return {even_rows, lines.even_columns, odd_rows, lines.odd_columns};
    const LineSet all = low_bits(even_side_);
    return {odd_rows ^ all, lines.even_columns ^ all, even_rows ^ all, lines.odd_columns ^ all};
  }

  int even_side_;
  int odd_side_;
  // Not bools, so that kernels copy no padding.
  int symmetric_;
  int closed_under_flips_;
};

}  // namespace nqueens::detail
