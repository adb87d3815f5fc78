#pragma once

#include <cstdint>

namespace nqueens {

/// Consecutive units of a count. An engine splits each count into units, numbered from 0.
struct UnitRange {
  std::uint64_t first = 0;
  std::uint64_t size = 0;
};

}  // namespace nqueens
