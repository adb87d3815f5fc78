// The board as the colour engine sees it. A square is black when row + column is even. Even and odd
// lines cut the board into four quarters of at most 16 x 16, two of each colour:
//
//                  even columns       odd columns
//     even rows    black prefixes     white search
//     odd rows     white prefixes     black search
//
// Within a quarter, line i is the board's line 2i or 2i + 1. docs/colour.md has the method.
#pragma once

#include <array>
#include <cstdint>

#include "nqueens/detail/bits.hpp"

namespace nqueens::detail {

inline constexpr int kMaxQuarterSide = 16;

/// Some of the even, or some of the odd, rows or columns. Bit i is a quarter's line i.
using LineSet = Mask;

/// An index into arrays of two.
enum Colour : std::uint8_t { kBlack, kWhite };

/// The open squares of each row of a quarter.
using QuarterRows = std::array<Mask, kMaxQuarterSide>;

/// A prefix fills one quarter, and meets the other quarter of its colour only along diagonals.
/// These are the ones that it holds there. Square (row, column) of that quarter lies on bit
/// row + column of `sums`, and on bit column - row + 15 of `differences`.
struct Prefix {
  Mask sums = 0;
  Mask differences = 0;

  /// Bits above the row's last square are arbitrary.
  [[nodiscard]] constexpr Mask attacked_in(int row) const {
    return sums >> row | differences >> (kMaxQuarterSide - 1 - row);
  }

  /// Adds a queen, given as her bit in the row, or takes her off again.
  constexpr void toggle(int row, Mask queen) {
    sums ^= queen << row;
    differences ^= queen << (kMaxQuarterSide - 1 - row);
  }
};

/// The two searched quarters, and how a set of their columns indexes the table.
///
/// The index leaves out the highest column, since the size of a set tells whether it has that one.
/// A smaller table leaves out more, and needs a pass for each way to colour those columns.
struct SearchedQuarters {
  std::array<QuarterRows, 2> open{};  ///< By colour.
  LineSet indexed_columns = 0;        ///< The lowest few.
  LineSet other_black_columns = 0;    ///< Those of the rest on which black may stand.

  [[nodiscard]] constexpr std::uint32_t table_entries() const { return indexed_columns + 1; }

  /// The whole set of `size` black columns whose indexed part is given.
  [[nodiscard]] constexpr LineSet black_columns(LineSet indexed, int size) const {
    return count_bits(indexed) < size ? indexed | other_black_columns : indexed;
  }
};

}  // namespace nqueens::detail
