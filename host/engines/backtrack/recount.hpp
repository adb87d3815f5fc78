// Counts backtrack units again, by a plain search on the CPU that shares no code with the engine's.
#pragma once

#include <memory>

#include "host/engines/count_engine.hpp"

namespace nqueens::backtrack {

/// Its own units add up to the count of `units`.
[[nodiscard]] std::unique_ptr<CountEngine> make_recount(const Board& board, UnitRange units,
                                                        const CountOptions& options);

}  // namespace nqueens::backtrack
