// The input of the CPU and CUDA joins. The board is cut between its middle rows, and each *half* is
// given its own columns. A *filling* of a half puts one queen on each of its rows and columns.
//
//    column  0 1 2 3 4 5
//     row 2  . Q . . . .
//     row 1  . . . Q . .    top half: columns 1, 3 and 5
//     row 0  . . . . . Q
//            -----------    the cut
//     row 0  Q . . . . .
//     row 1  . . Q . . .    bottom half: columns 0, 2 and 4
//     row 2  . . . . Q .
//
// Fillings of the two halves can clash only on a diagonal that crosses the cut. A filling's *key*
// has a bit for each such diagonal, so two fillings make a solution if their keys share no bit.
// docs/join.md has the method.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace nqueens::detail {

inline constexpr int kMaxHalfRows = 16;

/// A set of rows of a half. Bit 0 is the row next to the cut.
using RowSet = std::uint16_t;

/// One bit for each diagonal that crosses the cut, set if the filling has a queen on it.
using Key = std::uint64_t;

inline constexpr int kMaxKeyBits = 60;

/// The diagonals that some queens of one half occupy.
struct alignas(16) DiagonalMask {
  Key key = 0;
  std::uint32_t inner = 0;  ///< Diagonals on which queens can clash only within the half.

  [[nodiscard]] constexpr bool clashes(const DiagonalMask& other) const {
    return ((key & other.key) | (inner & other.inner)) != 0;
  }

  constexpr DiagonalMask operator|(const DiagonalMask& other) const {
    return {key | other.key, inner | other.inner};
  }
};

/// The bit of a `DiagonalMask` that stands for a diagonal:
///    0 to 63   that bit of `key`
///   64 to 95   bit 0 to 31 of `inner`
///         96   none, because no two queens can meet on the diagonal
enum class DiagonalBit : std::uint8_t { first_key = 0, first_inner = 64, none = 96 };

constexpr DiagonalMask mask_of(DiagonalBit diagonal) {
  const auto index = static_cast<unsigned>(diagonal);
  return {index < 64 ? Key{1} << index : 0, index / 32 == 2 ? 1U << (index % 32) : 0};
}

/// A pair of fillings counts for the lesser of their two weights. A *plain* pair counts twice: for
/// its solution, and for the transposed solution, which is never generated. A filling is *tied* if
/// the symmetry rule cannot choose between those two, so that both are generated.
inline constexpr unsigned kPlainWeight = 2;
inline constexpr unsigned kTiedWeight = 1;

struct Half {
  struct Column {
    RowSet open = 0;          ///< The rows on which this column's queen may stand.
    std::uint16_t index = 0;  ///< The column's number on the board.
  };

  static constexpr int kDiagonals = 48;

  int rows = 0;
  /// A filling is made from two *parts*: part 0 has the queens of the first `first_part_size`
  /// entries of `columns`, and part 1 has the rest.
  int first_part_size = 0;
  /// The row sets that part 0 may occupy, as a prefix of `RowSets::of_size(first_part_size)`. The
  /// first `plain_sets` give plain fillings, and the next `tied_sets` give tied ones.
  int plain_sets = 0;
  int tied_sets = 0;
  std::array<Column, kMaxHalfRows> columns{};
  // The bits of the diagonals that go left as they leave the cut, and of those that go right.
  std::array<DiagonalBit, kDiagonals> leftward{};
  std::array<DiagonalBit, kDiagonals> rightward{};

  // The indices, in `leftward` and `rightward`, of the diagonals through a square.
  static constexpr int leftward_at(int row, int column) { return column + row; }
  static constexpr int rightward_at(int row, int column) { return column - row + kMaxHalfRows; }

  /// The two diagonals through a square.
  [[nodiscard]] constexpr DiagonalMask square(int row, Column column) const {
    return mask_of(leftward[leftward_at(row, column.index)]) |
           mask_of(rightward[rightward_at(row, column.index)]);
  }

  /// A rough count of the entries in a part's lists, to choose which part to slice. It is zero if
  /// the part cannot be sliced, because none of its columns has two open rows.
  [[nodiscard]] constexpr double sliceable_entries(int part) const {
    double ways = 1;
    double entries = 1;
    int max_open = 0;
    for (int queens = 0; queens < part_size(part); ++queens) {
      const int open = std::popcount(columns[part_begin(part) + queens].open);
      ways *= open * (1 - (static_cast<double>(queens) / rows));
      entries += ways;
      max_open = std::max(max_open, open);
    }
    return max_open < 2 ? 0 : entries;
  }

  [[nodiscard]] constexpr double sliceable_entries() const {
    return std::max(sliceable_entries(0), sliceable_entries(1));
  }

  [[nodiscard]] constexpr int sets() const { return plain_sets + tied_sets; }
  [[nodiscard]] constexpr int part_begin(int part) const { return part == 0 ? 0 : first_part_size; }
  [[nodiscard]] constexpr int part_size(int part) const {
    return part == 0 ? first_part_size : rows - first_part_size;
  }
  [[nodiscard]] constexpr RowSet other_rows(RowSet set) const {
    return static_cast<RowSet>(~set & ((1U << rows) - 1));
  }
};

/// Two halves to be joined. The result is the weighted number of pairs of fillings, one from each
/// half, whose keys share no bit.
struct Join {
  std::array<Half, 2> halves{};  ///< Top, bottom.
  Key key_bits = 0;              ///< The key bits that stand for a diagonal.
};

}  // namespace nqueens::detail
