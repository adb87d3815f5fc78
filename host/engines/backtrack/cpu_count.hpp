// Counts a batch of backtrack units on one CPU thread.
#pragma once

#include <stop_token>

#include "host/engines/backtrack/units.hpp"
#include "host/schedule/record.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens::backtrack {

/// The prefix depth that is fastest on the CPU.
[[nodiscard]] int cpu_depth(const UnitList& units);

/// The sum of each unit's solutions times its weight. If `stop` is requested, this returns at once
/// with a meaningless number.
[[nodiscard]] Uint128 count_on_cpu(const UnitList& units, UnitRange batch, int depth,
                                   const std::stop_token& stop = {});

}  // namespace nqueens::backtrack
