// Draws a few triples that stand for a whole count.
//
// Triples differ a hundredfold in cost, and the emulator can run only a few. So the CPU measures
// the search trees of many, and a few are drawn in proportion to those sizes. That gives a small
// error, because cycles per node vary little.
#pragma once

#include <cstdint>
#include <vector>

#include "host/engines/colour/units.hpp"

namespace gpu_model {

struct DrawnTriple {
  nqueens::detail::TripleBatch batch;  ///< With this triple alone. A large one is thinned out.
  double size = 0;                     ///< The size of its search trees.
};

struct ColourSample {
  std::vector<DrawnTriple> triples;
  // These are for the whole count.
  double size = 0;
  double size_error = 0;    ///< One standard error.
  double host_seconds = 0;  ///< For one thread to make all the batches.
};

/// Measures triples from the first `units` units, and draws `triples` of them.
[[nodiscard]] ColourSample sample_colour(const nqueens::colour::Units& all, std::uint64_t units,
                                         int triples);

}  // namespace gpu_model
