// A permutation's conflicts from all of its pairs of queens, a vector of pairs at a time.
#pragma once

#include <cstddef>

#include "nqueens/detail/genetic/rules.hpp"

namespace nqueens::genetic {

/// This much past the last gene is read, and ignored.
inline constexpr std::size_t kPairPaddingBytes = 64;

/// Of the pairs that are from `nearest` to just under `farthest` rows apart.
template <class Gene>
[[nodiscard]] detail::Conflicts conflicts_by_pairs(const Gene* genes, detail::Index count,
                                                   detail::Index nearest, detail::Index farthest);

}  // namespace nqueens::genetic
