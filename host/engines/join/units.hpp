// The numbered units of a join count, which depend on the board alone. A unit says which columns
// the top half takes and, on an odd board, where the middle row's queen is. The units use all eight
// symmetries of the board; docs/join.md says how, and defines the *patterns*.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "host/support/stride_permutation.hpp"
#include "nqueens/detail/join/half.hpp"
#include "nqueens/detail/join/row_sets.hpp"

namespace nqueens::join {

struct Unit {
  detail::Join join;
  int weight = 0;                      ///< Multiplies the join's count.
  std::optional<int> middle_column{};  ///< The column of the middle row's queen, if N is odd.
};

class Units {
 public:
  explicit Units(int board_size);

  /// Units 2k and 2k + 1 are the two slices of the usual unit k: they have different lists but the
  /// same total. N must be at least 10.
  [[nodiscard]] static Units sliced(int board_size);

  [[nodiscard]] int board_size() const { return board_size_; }
  [[nodiscard]] const detail::RowSets& row_sets() const { return row_sets_; }
  [[nodiscard]] std::uint64_t size() const {
    return (centred_units_ + off_centre_units_) * slices_;
  }

  /// The numbering is permuted, so any range of units is a fair sample.
  [[nodiscard]] Unit operator[](std::uint64_t number) const;

 private:
  /// The centred units that share a left pattern, which says which left columns go to the top half.
  struct Family {
    std::uint64_t first_unit;
    int queens;      ///< The number of left columns in the top half.
    int lower_sets;  ///< Row sets of that size that rank lower; also the pattern's own index.
    int tied_sets;   ///< Row sets of equal rank: 2 if the complement has the same size, or else 1.
  };

  [[nodiscard]] std::vector<Family> list_families() const;
  [[nodiscard]] Unit centred(std::uint64_t index) const;
  [[nodiscard]] Unit off_centre(std::uint64_t index) const;

  int board_size_;
  int rows_;  ///< Of each half.
  unsigned slices_ = 1;
  detail::RowSets row_sets_;
  std::vector<Family> families_;
  std::uint64_t centred_units_;  ///< With no middle row, or with a queen at the very centre.
  std::uint64_t off_centre_units_;
  StridePermutation permutation_;
};

}  // namespace nqueens::join
