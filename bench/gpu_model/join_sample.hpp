// Estimates, by Knuth's method of random descents, that let a few units stand for a whole board.
#pragma once

#include <cstdint>
#include <vector>

#include "host/engines/join/units.hpp"

namespace gpu_model {

struct SampledUnit {
  std::uint64_t number;
  double stands_for;     ///< So many units.
  double expected_keys;  ///< Of its longer list.
};

/// Units differ in cost a thousandfold, so each is drawn in proportion to a guess at it.
[[nodiscard]] std::vector<SampledUnit> sample_units(const nqueens::join::Units& units, int samples);

/// The nodes of plain row-by-row backtracking, which the cost of ygch/n_queens follows.
[[nodiscard]] double plain_tree_nodes(int board_size);

}  // namespace gpu_model
