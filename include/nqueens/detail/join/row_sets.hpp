// Every set of a half's rows, in the order that decides whether a solution or its transpose is
// counted. Unit numbers depend on this order.
//
// Sets are sorted by size, then by how often adjacent bits differ, then by the lesser of the set
// and its complement. For example, the sets of two rows out of four:
//
//   set       0011 1100   0110 1001   0101 1010
//   changes       1           2           3
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <numeric>
#include <span>
#include <tuple>
#include <vector>

#include "nqueens/detail/join/half.hpp"

namespace nqueens::detail {

class RowSets {
 public:
  explicit RowSets(int rows) : every_row_((1U << rows) - 1), sets_(every_row_ + 1) {
    std::iota(sets_.begin(), sets_.end(), RowSet{0});
    std::ranges::sort(
        sets_, {}, [this](RowSet set) { return std::tuple(std::popcount(set), rank(set), set); });
    for (const RowSet set : sets_) ++starts_[std::popcount(set) + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  }

  /// Only a set and its complement have equal ranks. Sets with few runs of equal bits rank low, and
  /// so are used by the most units. Of the orders tried, this one gave the fewest fillings.
  [[nodiscard]] unsigned rank(RowSet set) const {
    const auto changes = static_cast<unsigned>(std::popcount((set ^ set >> 1) & every_row_ >> 1));
    return changes << kMaxHalfRows | std::min<unsigned>(set, set ^ every_row_);
  }

  /// Sorted by size, and then by rank.
  [[nodiscard]] std::span<const RowSet> all() const { return sets_; }
  [[nodiscard]] std::size_t start_of_size(int size) const { return starts_[size]; }

  [[nodiscard]] std::span<const RowSet> of_size(int size) const {
    return all().subspan(starts_[size], starts_[size + 1] - starts_[size]);
  }

 private:
  unsigned every_row_;
  std::vector<RowSet> sets_;
  std::array<std::size_t, kMaxHalfRows + 2> starts_{};  ///< Where each size begins in `sets_`.
};

}  // namespace nqueens::detail
