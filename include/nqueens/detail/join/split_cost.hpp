// The cost estimate by which a bucket of keys chooses the bit to split on.
#pragma once

#include <cmath>

#include "nqueens/detail/host_device.hpp"

namespace nqueens::detail {

/// Higher than the cost of any split.
inline constexpr float kNoSplit = 2;

/// The relative work of matching a bucket after a split on one bit. The fraction `taken` of the
/// bucket is set apart for having the bit, and so skips the fraction `clashing` of the other half's
/// keys that have it too. Work grows about as the square root of a bucket's size.
/// For example, taken = 0.5 and clashing = 0.8 cost 0.2 x 0.71 + 0.71 = 0.85.
NQUEENS_HOST_DEVICE inline float split_cost(float taken, float clashing) {
  return ((1 - clashing) * std::sqrt(taken)) + std::sqrt(1 - taken);
}

}  // namespace nqueens::detail
