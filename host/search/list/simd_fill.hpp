// Finds every way to fill a small shape, breadth first and many nodes at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "nqueens/detail/shape.hpp"

namespace nqueens::listing {

inline constexpr int kColumnBits = 5;
inline constexpr int kMaxFilledRows = 13;

/// The solutions that differ only in their last row.
struct Filling {
  std::uint64_t path;  ///< The columns of the other rows, the first in the highest bits used.
  detail::Mask last_row;
};

/// For a shape of 2 to `kMaxFilledRows` rows. Gives the fillings in lexicographic order, and
/// returns the nodes on the widest level. Nothing if they are too many to hold.
[[nodiscard]] std::optional<std::size_t> fill(const detail::Shape& shape,
                                              std::vector<Filling>& fillings);

}  // namespace nqueens::listing
