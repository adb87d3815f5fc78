// The results of counting: one finished batch, and the sum of many.
#pragma once

#include <cstdint>

#include "nqueens/uint128.hpp"
#include "nqueens/unit_range.hpp"

namespace nqueens {

/// One past the range's last unit.
[[nodiscard]] constexpr std::uint64_t end_of(UnitRange units) { return units.first + units.size; }

constexpr bool operator==(UnitRange a, UnitRange b) {
  return a.first == b.first && a.size == b.size;
}

/// A finished batch: its units, and the number of solutions in them.
struct Record {
  UnitRange units;
  Uint128 solutions = 0;
};

struct WorkTotals {
  std::uint64_t units = 0;
  Uint128 solutions = 0;

  constexpr void add(const Record& record) {
    units += record.units.size;
    solutions += record.solutions;
  }

  constexpr void subtract(const Record& record) {
    units -= record.units.size;
    solutions -= record.solutions;
  }
};

}  // namespace nqueens
