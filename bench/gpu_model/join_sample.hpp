// Chooses a few join units to stand for a whole board, and estimates the size of a plain search
// tree to compare with. Both use Knuth's method of random descents.
#pragma once

#include <cstdint>
#include <vector>

#include "host/engines/join/units.hpp"

namespace gpu_model {

struct SampledUnit {
  std::uint64_t number;
  double stands_for;     ///< The number of units that it would stand for as the only sample.
  double expected_keys;  ///< The estimated length of its longer list.
};

/// Units differ a thousandfold in cost, so each is drawn in proportion to its estimated cost.
[[nodiscard]] std::vector<SampledUnit> sample_units(const nqueens::join::Units& units, int samples);

/// The nodes of plain row-by-row backtracking. The cost of ygch/n_queens is proportional to them.
[[nodiscard]] double plain_tree_nodes(int board_size);

}  // namespace gpu_model
