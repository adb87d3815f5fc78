// The work that the host hands to a search, on the CPU or a GPU.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "nqueens/detail/colour/colouring.hpp"
#include "nqueens/detail/colour/quarters.hpp"

namespace nqueens::detail {

/// Every placement of one colour's queens on some rows and the even columns.
struct PrefixList {
  /// The searched quarter's 16 rows, four bits each. The row that these prefixes leave most open
  /// is lowest, and is searched last.
  std::uint64_t row_order = 0;
  std::uint32_t first = 0;  ///< In the batch's prefixes.
  std::uint32_t size = 0;
  LineSet rows = 0;
  LineSet columns = 0;

  [[nodiscard]] constexpr int row_at(int place) const {
    return static_cast<int>(row_order >> (4 * place) & 0xF);
  }
};

/// A choice of black's even rows, even columns and odd rows. It is named by two lists in a batch:
/// black's prefixes on the first two, and white's on the odd rows and even columns that are left.
struct Triple {
  std::uint32_t black = 0;
  std::uint32_t white = 0;
};

struct TripleBatch {
  /// So many unused prefixes follow each tile's lists, so that they can be read in whole vectors.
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

/// What is the same for every triple of a count.
struct ColourBoard {
  SearchedQuarters quarters;
  int size = 0;
  int symmetric = 0;  ///< Not a bool, so that kernels copy no padding.
};

/// So many weighted entries of the table can be added up in 32 bits.
inline constexpr std::uint32_t kEntriesPerWord = 8;

/// Before it is weighted. The CPU and the GPU both check this; real entries are far smaller.
inline constexpr std::uint32_t kMaxTableEntry =
    0xFFFFFFFFU / (ClassSymmetry::kFullWeight * kEntriesPerWord);

/// What a search does at each leaf.
enum class Leaves : std::uint8_t {
  count,  ///< Adds one to an entry of the table.
  read,   ///< Adds an entry to its sum.
};

/// What the two searches of a triple need to know of it.
///
/// The first colour's search counts its leaves in the table, by the columns that they leave free.
/// The entries are then weighted. The second colour's search adds up the entries of the columns
/// that its leaves take.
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

  /// Entries of a lower rank than this have the `usual_weight`, and those of a higher have none.
  [[nodiscard]] constexpr LineSet highest_rank() const { return lines_.even_rows; }

  /// 0 if there is none, because of a tie.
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
