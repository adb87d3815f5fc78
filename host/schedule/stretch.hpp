#pragma once

#include <cstdint>

namespace nqueens {

/// Consecutive unit numbers.
struct Stretch {
  std::uint64_t first = 0;
  std::uint64_t size = 0;

  [[nodiscard]] constexpr std::uint64_t end() const { return first + size; }
};

}  // namespace nqueens
