// Estimates how many fillings a half has without listing them, by Knuth's method of random
// descents.
#pragma once

#include <random>

#include "nqueens/detail/bits.hpp"
#include "nqueens/detail/join/half.hpp"
#include "nqueens/detail/join/row_sets.hpp"

namespace nqueens::join {

/// A unit's cost grows about as (top fillings x bottom fillings) to this power.
inline constexpr double kCostPower = 0.75;

/// A random one of the set bits, as a mask. `bits` must not be zero.
[[nodiscard]] detail::Mask random_bit_of(detail::Mask bits, std::mt19937& random);

[[nodiscard]] double estimate_fillings(const detail::Half& half, const detail::RowSets& row_sets,
                                       std::mt19937& random);

}  // namespace nqueens::join
