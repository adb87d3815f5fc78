// Estimates the size of the search tree below the openings, by Knuth's method of random descents.
// Unit numbers depend on the result, so it must be the same on every machine: it uses only integers
// and a fixed seed.
#pragma once

#include <array>

#include "host/engines/backtrack/openings.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens::backtrack {

class TreeSize {
 public:
  explicit TreeSize(const Openings& openings);

  /// The base-2 logarithm of the nodes below an average opening, rounded down.
  [[nodiscard]] int bits_per_opening() const;

  /// The smallest number of queens that leaves at most about `nodes` nodes below a position.
  [[nodiscard]] int depth_leaving(std::uint64_t nodes) const;

 private:
  /// The tree's width at each number of queens, summed over the descents. The level of the
  /// solutions is left out, because the searches count it without visiting it.
  std::array<Uint128, kWideMaskBits + 1> widths_{};
  Uint128 total_ = 0;
};

}  // namespace nqueens::backtrack
