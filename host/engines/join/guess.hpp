// Guesses the lengths of lists without making them, by Knuth's method of random descents.
#pragma once

#include <random>

#include "nqueens/detail/bits.hpp"
#include "nqueens/detail/join/half.hpp"
#include "nqueens/detail/join/row_sets.hpp"

namespace nqueens::join {

/// A unit's cost grows about as this power of its pairs.
inline constexpr double kCostPower = 0.75;

/// One of the bits, of which there must be some.
[[nodiscard]] detail::Mask random_bit_of(detail::Mask bits, std::mt19937& random);

[[nodiscard]] double guess_fillings(const detail::Half& half, const detail::RowSets& row_sets,
                                    std::mt19937& random);

}  // namespace nqueens::join
