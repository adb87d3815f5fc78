// An independent count of a join unit, and units of large boards cut small enough for it.
#pragma once

#include "host/engines/join/units.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens::testing {

/// The weighted pairs of the unit's join, by the backtrack engine. It does not read the marks.
[[nodiscard]] Uint128 count_by_backtracking(const join::Units& units, join::Unit unit);

/// A unit whose keys are as wide as the board's get, with many squares closed but solutions left.
[[nodiscard]] join::Unit widest_slice(const join::Units& units);

}  // namespace nqueens::testing
