#pragma once

#include <cstdint>

#include "nqueens/uint128.hpp"

namespace nqueens {

/// Consecutive unit numbers.
struct Stretch {
  std::uint64_t first = 0;
  std::uint64_t size = 0;

  [[nodiscard]] constexpr std::uint64_t end() const { return first + size; }

  constexpr bool operator==(const Stretch&) const = default;
};

/// Finished work.
struct Record {
  Stretch units;
  Uint128 solutions = 0;
};

struct Tally {
  std::uint64_t units = 0;
  Uint128 solutions = 0;

  constexpr void add(const Record& record) {
    units += record.units.size;
    solutions += record.solutions;
  }
};

}  // namespace nqueens
