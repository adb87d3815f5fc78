// A half with too many fillings for the memory at hand is cut into slices, which are halves too.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <span>

#include "nqueens/detail/join/half.hpp"

namespace nqueens::join {

/// Returns two halves whose fillings together are those of `half`. In the part with the longer
/// lists, it takes the column with the most open rows and divides those rows: 11101 becomes 00101
/// and 11000, for example. Some column must have at least two open rows.
[[nodiscard]] inline std::array<detail::Half, 2> slice_in_two(const detail::Half& half) {
  const int part = half.sliceable_entries(0) < half.sliceable_entries(1) ? 1 : 0;
  const auto columns = std::span(half.columns).subspan(half.part_begin(part), half.part_size(part));
  const auto most_open = std::ranges::max_element(
      columns, {}, [](const auto& column) { return std::popcount(column.open); });
  const auto slot = half.part_begin(part) + (most_open - columns.begin());
  assert(std::popcount(most_open->open) >= 2);
  detail::RowSet far = most_open->open;
  for (int near = std::popcount(far) / 2; near > 0; --near) far &= far - 1;

  std::array slices{half, half};
  slices[0].columns[slot].open ^= far;
  slices[1].columns[slot].open = far;
  return slices;
}

}  // namespace nqueens::join
