// What the CPU and CUDA joins are given: the half of a board above or below the cut, with its
// columns chosen. A *filling* puts a queen on each of its rows. docs/join.md has the method.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace nqueens::detail {

inline constexpr int kMaxHalfRows = 16;

/// Rows of a half. Bit 0 is the row next to the cut.
using RowSet = std::uint16_t;

/// The diagonals that a filling shares with the other half's, a bit each.
using Key = std::uint64_t;

inline constexpr int kMaxKeyBits = 60;

/// The diagonals that some queens are on.
struct alignas(16) Marks {
  Key key = 0;
  std::uint32_t inner = 0;  ///< Those that matter only within the half.

  [[nodiscard]] constexpr bool clashes(const Marks& other) const {
    return ((key & other.key) | (inner & other.inner)) != 0;
  }

  constexpr Marks operator|(const Marks& other) const {
    return {key | other.key, inner | other.inner};
  }
};

/// A diagonal's bit: in the key, in the inner word, or nowhere if it has only one open square.
enum class Mark : std::uint8_t { first_key = 0, first_inner = 64, none = 96 };

constexpr Marks marks_of(Mark mark) {
  const auto index = static_cast<unsigned>(mark);
  return {index < 64 ? Key{1} << index : 0, index / 32 == 2 ? 1U << (index % 32) : 0};
}

/// A pair of fillings counts for the lesser of their weights.
inline constexpr unsigned kPlainWeight = 2;
inline constexpr unsigned kTiedWeight = 1;

struct Half {
  struct Column {
    RowSet open = 0;
    std::uint16_t index = 0;  ///< On the board.
  };

  static constexpr int kDiagonals = 48;

  int rows = 0;
  /// A filling is made from two *parts*: the queens of so many first columns, and of the rest.
  int first_part = 0;
  /// The first part takes only the leading row sets of its size (see row_sets.hpp): so many with
  /// the plain weight, and then so many tied.
  int plain_sets = 0;
  int tied_sets = 0;
  std::array<Column, kMaxHalfRows> columns{};
  std::array<Mark, kDiagonals> leftward{};   ///< Diagonals that go left as they leave the cut.
  std::array<Mark, kDiagonals> rightward{};  ///< Those that go right.

  static constexpr int leftward_at(int row, int column) { return column + row; }
  static constexpr int rightward_at(int row, int column) { return column - row + kMaxHalfRows; }

  [[nodiscard]] constexpr Marks square(int row, Column column) const {
    return marks_of(leftward[leftward_at(row, column.index)]) |
           marks_of(rightward[rightward_at(row, column.index)]);
  }

  /// About how many entries the part's lists have, or zero if no column has two rows to divide.
  [[nodiscard]] constexpr double divisible_bulk(int part) const {
    double ways = 1;
    double bulk = 1;
    int freest = 0;
    for (int queens = 0; queens < part_size(part); ++queens) {
      const int open = std::popcount(columns[part_begin(part) + queens].open);
      ways *= open * (1 - (static_cast<double>(queens) / rows));
      bulk += ways;
      freest = std::max(freest, open);
    }
    return freest < 2 ? 0 : bulk;
  }

  [[nodiscard]] constexpr double divisible_bulk() const {
    return std::max(divisible_bulk(0), divisible_bulk(1));
  }

  [[nodiscard]] constexpr int sets() const { return plain_sets + tied_sets; }
  [[nodiscard]] constexpr int part_begin(int part) const { return part == 0 ? 0 : first_part; }
  [[nodiscard]] constexpr int part_size(int part) const {
    return part == 0 ? first_part : rows - first_part;
  }
  [[nodiscard]] constexpr RowSet other_rows(RowSet set) const {
    return static_cast<RowSet>(~set & ((1U << rows) - 1));
  }
};

/// Its count is the weighted number of pairs of fillings, one of each half, whose keys share no
/// bit.
struct Join {
  std::array<Half, 2> halves{};  ///< Top, bottom.
  Key key_bits = 0;              ///< Those in use.
};

}  // namespace nqueens::detail
