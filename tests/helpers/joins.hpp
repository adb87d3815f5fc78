// An independent count of a join unit, and units of large boards cut small enough for it.
#pragma once

#include "host/engines/join/units.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens::testing {

/// The weighted pairs of the unit's join, by the backtrack engine, which ignores the key layout.
[[nodiscard]] Uint128 count_by_backtracking(const join::Units& units, join::Unit unit);

/// A unit with the board's widest keys, made quick to count by closing many squares. It still has
/// solutions.
[[nodiscard]] join::Unit widest_slice(const join::Units& units);

}  // namespace nqueens::testing
