// A half with too many fillings for the memory at hand is cut into slices, which are halves too.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>

#include "nqueens/detail/join/half.hpp"

namespace nqueens::join {

/// Divides the open rows of the freest column, which must have two, and so the fillings.
[[nodiscard]] inline std::array<detail::Half, 2> slice_in_two(const detail::Half& half) {
  const auto freest = std::ranges::max_element(
      half.columns, {}, [](const auto& column) { return std::popcount(column.open); });
  assert(std::popcount(freest->open) >= 2);
  detail::RowSet far = freest->open;
  for (int near = std::popcount(far) / 2; near > 0; --near) far &= far - 1;

  std::array slices{half, half};
  slices[0].columns[freest - half.columns.begin()].open ^= far;
  slices[1].columns[freest - half.columns.begin()].open = far;
  return slices;
}

}  // namespace nqueens::join
