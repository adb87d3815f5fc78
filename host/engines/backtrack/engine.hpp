// The backtrack engine: a bitmask search with look-ahead, on CPUs and GPUs. A board is cut into
// openings, those into units, and those into prefixes. See docs/internals/backtrack.md.
#pragma once

#include <memory>
#include <optional>

#include "host/engines/backtrack/units.hpp"
#include "host/engines/engine_info.hpp"

namespace nqueens::backtrack {

[[nodiscard]] std::uint64_t number_of_units(const Board& board, int numbering);

[[nodiscard]] std::unique_ptr<CountEngine> make_engine(const Board& board,
                                                       const CountOptions& options, int numbering);

/// An engine for any list of positions. With no `depth`, each back end uses its fastest.
[[nodiscard]] std::unique_ptr<CountEngine> make_engine_for(std::shared_ptr<const UnitList> units,
                                                           std::optional<int> depth,
                                                           const CountOptions& options);

/// Counts the same units from prefixes one queen deeper, so that the search trees differ.
[[nodiscard]] std::unique_ptr<CountEngine> make_cross_check(const Board& board, Backend backend,
                                                            const CountOptions& options);

}  // namespace nqueens::backtrack
