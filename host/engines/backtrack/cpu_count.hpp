#pragma once

#include <stop_token>

#include "host/engines/backtrack/units.hpp"
#include "host/schedule/record.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens::backtrack {

/// The fastest depth for the CPU.
[[nodiscard]] int cpu_depth(const UnitList& units);

/// The weighted solutions of some units, on the calling thread. Once `stop` is requested this
/// returns at once, with a number that means nothing.
[[nodiscard]] Uint128 count_on_cpu(const UnitList& units, UnitRange batch, int depth,
                                   const std::stop_token& stop = {});

}  // namespace nqueens::backtrack
