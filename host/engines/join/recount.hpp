// Recounts join units with the backtrack engine, for `audit`.
#pragma once

#include <memory>

#include "host/engines/count_engine.hpp"

namespace nqueens::join {

/// An engine whose units, all together, count the same solutions as the join's `units`.
[[nodiscard]] std::unique_ptr<CountEngine> make_recount(const Board& board, UnitRange units,
                                                        const CountOptions& options);

}  // namespace nqueens::join
