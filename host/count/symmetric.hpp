// Counts the solutions that a rotation leaves unchanged. A plain board's half turn is quicker as a
// count under `RuleSet::half_turn`.
#pragma once

#include "host/schedule/record.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

struct SymmetricCount {
  WorkTotals done;  ///< All of the units, unless `control` stopped the count.
  std::uint64_t units = 0;
};

/// The board must be `checked`, and square for a quarter turn.
[[nodiscard]] SymmetricCount count_unchanged_by(Rotation rotation, const Board& board,
                                                const Resources& resources = {},
                                                const Control& control = {});

}  // namespace nqueens
