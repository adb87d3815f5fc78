// A half with too many fillings for the memory at hand is cut into slices, which are halves too.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <span>

#include "nqueens/detail/join/half.hpp"

namespace nqueens::join {

/// Divides the open rows of the bulkier part's freest column, and so both that part and the
/// fillings. Some column must have two.
[[nodiscard]] inline std::array<detail::Half, 2> slice_in_two(const detail::Half& half) {
  const int part = half.divisible_bulk(0) < half.divisible_bulk(1) ? 1 : 0;
  const auto columns = std::span(half.columns).subspan(half.part_begin(part), half.part_size(part));
  const auto freest = std::ranges::max_element(
      columns, {}, [](const auto& column) { return std::popcount(column.open); });
  const auto slot = half.part_begin(part) + (freest - columns.begin());
  assert(std::popcount(freest->open) >= 2);
  detail::RowSet far = freest->open;
  for (int near = std::popcount(far) / 2; near > 0; --near) far &= far - 1;

  std::array slices{half, half};
  slices[0].columns[slot].open ^= far;
  slices[1].columns[slot].open = far;
  return slices;
}

}  // namespace nqueens::join
