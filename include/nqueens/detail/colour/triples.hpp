// The input of the colour search, on the CPU or a GPU: triples, their lists of prefixes, and the
// plan for counting one triple. docs/colour.md explains the terms.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "nqueens/detail/colour/colouring.hpp"
#include "nqueens/detail/colour/quarters.hpp"

namespace nqueens::detail {

/// Every placement of one colour's queens on exactly these `rows` and even `columns`.
struct PrefixList {
  /// The searched quarter's 16 rows, four bits each. The lowest is the row that these prefixes
  /// leave most open, and is filled last. In 0x...25, row 5 is filled last and row 2 just before
  /// it.
  std::uint64_t row_order = 0;
  std::uint32_t first = 0;  ///< An index into the batch's `sums` and `differences`.
  std::uint32_t size = 0;
  LineSet rows = 0;
  LineSet columns = 0;

  [[nodiscard]] constexpr int row_at(int position) const {
    return static_cast<int>(row_order >> (4 * position) & 0xF);
  }
};

/// A choice of black's even rows, even columns and odd rows. It is stored as two indices into a
/// batch's `lists`: black's prefixes on those even rows and columns, and white's prefixes on the
/// remaining odd rows and even columns.
struct Triple {
  std::uint32_t black = 0;
  std::uint32_t white = 0;
};

/// Triples to count, with the prefixes that they share.
struct TripleBatch {
  /// Unused prefixes after each tile's lists, so that the lists can be read in whole vectors.
  static constexpr std::size_t kPadding = 32;

  // The fields of each `Prefix`, in two arrays to suit vectors and warps.
  std::vector<Mask> sums;
  std::vector<Mask> differences;
  std::vector<PrefixList> lists;
  std::vector<Triple> triples;

  void clear() {
    sums.clear();
    differences.clear();
    lists.clear();
    triples.clear();
  }
};

/// The data that all triples of a count share.
struct ColourBoard {
  SearchedQuarters quarters;
  int size = 0;
  int symmetric = 0;  ///< Not a bool, so that kernels copy no padding.
};

/// This many weighted table entries can be added up in 32 bits.
inline constexpr std::uint32_t kMaxEntriesPerSum = 8;

/// The limit on an entry before it is weighted: 2^26 - 1. The CPU and the GPU both check it. Real
/// entries are far smaller.
inline constexpr std::uint32_t kMaxTableEntry =
    0xFFFFFFFFU / (ClassSymmetry::kFullWeight * kMaxEntriesPerSum);

/// What a search does at each leaf.
enum class LeafAction : std::uint8_t {
  count,  ///< Adds one to an entry of the table.
  read,   ///< Adds an entry to its sum.
};

/// The order, rows and weights for the two searches of a triple.
///
/// The first colour's search counts its leaves in the table, indexed by the columns that they leave
/// free. The entries are then weighted. At each leaf of the second colour's search, the entry for
/// the columns that the leaf takes is added to the result.
class TriplePlan {
 public:
  constexpr TriplePlan(const ColourBoard& board, const PrefixList& black, const PrefixList& white)
      : lines_{black.rows, black.columns, white.rows ^ low_bits(board.size / 2)},
        white_even_rows_(black.rows ^ low_bits((board.size + 1) / 2)),
        symmetry_(board.size, board.symmetric != 0, count_bits(black.rows)),
        usual_weight_(symmetry_.usual_weight(lines_)),
        // The colour with more queens has fewer leaves, and counting costs more than reading.
        first_is_black_(2 * count_bits(black.rows << 16 | lines_.odd_rows) >= board.size ? 1 : 0) {}

  [[nodiscard]] constexpr Colour first() const { return first_is_black_ != 0 ? kBlack : kWhite; }
  [[nodiscard]] constexpr Colour second() const { return first() == kBlack ? kWhite : kBlack; }

  [[nodiscard]] constexpr LineSet searched_rows(Colour colour) const {
    return colour == kBlack ? lines_.odd_rows : white_even_rows_;
  }

  /// The rank of the black odd columns that an entry of the table stands for.
  [[nodiscard]] constexpr LineSet rank(const SearchedQuarters& quarters, LineSet index) const {
    return symmetry_.odd_rank(odd_columns(quarters, index));
  }

  /// Entries of a lower rank than this have the `usual_weight`, and those of a higher rank have
  /// weight 0. Those of exactly this rank need `weight`.
  [[nodiscard]] constexpr LineSet highest_rank() const { return lines_.even_rows; }

  /// 0 if the triple has a tie (see `ClassSymmetry`), so that every entry needs `weight`.
  [[nodiscard]] constexpr unsigned usual_weight() const { return usual_weight_; }

  [[nodiscard]] constexpr unsigned weight(const SearchedQuarters& quarters, LineSet index) const {
    Colouring colouring = lines_;
    colouring.odd_columns = odd_columns(quarters, index);
    const LineSet rank = symmetry_.odd_rank(colouring.odd_columns);
    if (rank > highest_rank()) return 0;
    return rank < highest_rank() && usual_weight_ != 0 ? usual_weight_
                                                       : symmetry_.weight(colouring);
  }

 private:
  [[nodiscard]] constexpr LineSet odd_columns(const SearchedQuarters& quarters,
                                              LineSet index) const {
    return quarters.black_columns(first() == kBlack ? index ^ quarters.indexed_columns : index,
                                  count_bits(lines_.odd_rows));
  }

  Colouring lines_;
  LineSet white_even_rows_;
  ClassSymmetry symmetry_;
  unsigned usual_weight_;
  int first_is_black_;  ///< Not a bool, so that kernels copy no padding.
};

}  // namespace nqueens::detail
