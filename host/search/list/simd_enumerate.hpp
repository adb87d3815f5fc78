// Finds every solution of a small shape, breadth first and many nodes at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "host_device/shape.hpp"

namespace nqueens::listing {

inline constexpr int kColumnBits = 5;
inline constexpr int kMaxEnumeratedRows = 13;

/// Solutions that differ only in their last row. `path` has the columns of the other rows,
/// `kColumnBits` each: columns 3, 0 and 2, from the top down, are 0b00011'00000'00010.
struct SolutionGroup {
  std::uint64_t path;
  Mask last_row;  ///< One solution for each bit.
};

/// The shape must have 2 to `kMaxEnumeratedRows` rows. Writes `groups` in lexicographic order, and
/// returns the number of nodes on the widest level. Returns nothing if a level is too wide to hold.
[[nodiscard]] std::optional<std::size_t> enumerate(const Shape& shape,
                                                   std::vector<SolutionGroup>& groups);

/// The same, in no order. It returns 0 if a level is too wide.
[[nodiscard]] std::size_t enumerate_in_any_order(const Shape& shape,
                                                 std::vector<SolutionGroup>& groups);

}  // namespace nqueens::listing
