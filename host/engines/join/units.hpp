// The numbered units of a join count, which depend on the board alone. A unit says which columns
// the top half takes and, on an odd board, where the middle row's queen is. Together they count
// one solution of every eight that symmetry makes alike; docs/join.md says how.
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
  std::optional<int> middle_column{};  ///< Of the middle row's queen.
};

class Units {
 public:
  explicit Units(int board_size);

  /// For N from 10: units 2k and 2k + 1 are slices of the usual unit k. They have other lists, and
  /// the same total.
  [[nodiscard]] static Units sliced(int board_size);

  [[nodiscard]] int board_size() const { return board_size_; }
  [[nodiscard]] const detail::RowSets& row_sets() const { return row_sets_; }
  [[nodiscard]] std::uint64_t size() const {
    return (centred_units_ + off_centre_units_) * slices_;
  }

  /// Numbers are scrambled, so any stretch of them is a fair sample.
  [[nodiscard]] Unit operator[](std::uint64_t number) const;

 private:
  /// The units whose left columns go to the top half by one pattern: a row set, read outwards.
  struct Family {
    std::uint64_t first_unit;
    int queens;
    int lower_sets;  ///< Also the pattern's place among the sets of its size.
    int tied_sets;
  };

  [[nodiscard]] std::vector<Family> list_families() const;
  [[nodiscard]] Unit centred(std::uint64_t index) const;
  [[nodiscard]] Unit off_centre(std::uint64_t index) const;

  int board_size_;
  int rows_;
  unsigned slices_ = 1;
  detail::RowSets row_sets_;
  std::vector<Family> families_;
  std::uint64_t centred_units_;  ///< With no middle row, or with a queen at the very centre.
  std::uint64_t off_centre_units_;
  StridePermutation scramble_;
};

}  // namespace nqueens::join
