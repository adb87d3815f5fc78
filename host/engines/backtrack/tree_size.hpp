// A rough size for the search below some openings, by Knuth's method of random descents. Unit
// numbers depend on it, so it uses whole numbers and a fixed seed: it is the same on every machine.
#pragma once

#include <array>

#include "host/engines/backtrack/openings.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens::backtrack {

class TreeSize {
 public:
  explicit TreeSize(const Openings& openings);

  /// The nodes below a typical opening, as a power of two.
  [[nodiscard]] int bits_per_opening() const;

  /// The fewest queens with which a position has no more than about so many nodes below it.
  [[nodiscard]] int depth_leaving(std::uint64_t nodes) const;

 private:
  /// Summed over the descents, by the number of queens. Solutions are counted, not visited.
  std::array<Uint128, detail::kMaskBits + 1> widths_{};
  Uint128 total_ = 0;
};

}  // namespace nqueens::backtrack
