// Visits a range in a fixed, evenly spread order.
#pragma once

#include <cstdint>
#include <numeric>

#include "nqueens/uint128.hpp"

namespace nqueens {

/// A permutation of 0 .. size-1 that maps i to (i + 1) * stride mod size. The stride is coprime to
/// the size and about 0.618 of it (the golden section), so any run of consecutive inputs is spread
/// evenly over the range. Size 10 has stride 7, and gives 7 4 1 8 5 2 9 6 3 0.
class StridePermutation {
 public:
  explicit constexpr StridePermutation(std::uint64_t size)
      : size_(size), stride_(static_cast<std::uint64_t>(Uint128{size} * kGoldenSection >> 64)) {
    while (std::gcd(stride_, size_) > 1) ++stride_;
  }

  constexpr std::uint64_t operator()(std::uint64_t index) const {
    return static_cast<std::uint64_t>((Uint128{index} + 1) * stride_ % size_);
  }

 private:
  static constexpr std::uint64_t kGoldenSection = 0x9E3779B97F4A7C15;  // 0.618... x 2^64

  std::uint64_t size_;
  std::uint64_t stride_;
};

}  // namespace nqueens
