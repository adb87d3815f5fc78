// How a bucket of keys chooses the bit to split on.
#pragma once

#include <cmath>

#include "nqueens/detail/host_device.hpp"

namespace nqueens::detail {

/// More than any split costs.
inline constexpr float kNoSplit = 2;

/// The work left if the share `taken` of a bucket is set apart for having a bit, which the share
/// `clashing` of the other half has too. Work grows about as the square root of a bucket's size.
NQUEENS_HOST_DEVICE inline float split_cost(float taken, float clashing) {
  return ((1 - clashing) * std::sqrt(taken)) + std::sqrt(1 - taken);
}

}  // namespace nqueens::detail
