// Counts join units again, by the backtrack engine.
#pragma once

#include <memory>

#include "host/engines/count_engine.hpp"

namespace nqueens::join {

/// Its own units add up to the count of `units`.
[[nodiscard]] std::unique_ptr<CountEngine> make_recount(const Board& board, UnitRange units,
                                                        const CountOptions& options);

}  // namespace nqueens::join
