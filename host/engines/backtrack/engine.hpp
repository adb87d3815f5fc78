#pragma once

#include <memory>
#include <optional>

#include "host/engines/backtrack/units.hpp"
#include "host/engines/engine_info.hpp"

namespace nqueens::backtrack {

[[nodiscard]] std::unique_ptr<CountEngine> make_engine(const Board& board,
                                                       const CountOptions& options);

/// Counts any list of positions. With no `depth`, each back end takes its fastest.
[[nodiscard]] std::unique_ptr<CountEngine> make_engine_for(std::shared_ptr<const UnitList> units,
                                                           std::optional<int> depth,
                                                           const CountOptions& options);

/// The same units from deeper prefixes, which have other trees.
[[nodiscard]] CrossCheck make_cross_check(int n, Backend backend, const CountOptions& options);

}  // namespace nqueens::backtrack
