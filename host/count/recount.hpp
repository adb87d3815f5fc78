// Counts some of an engine's units again, by a search that shares no code with that engine's.
#pragma once

#include <memory>

#include "host/count/method.hpp"

namespace nqueens {

/// Its own units together come to the count of `units`. Join units are recounted by the backtrack
/// engine, and backtrack units by a plain search on the CPU. Throws `InputError` for any other
/// engine.
[[nodiscard]] std::unique_ptr<Method> recount_method(const Board& board, Engine engine,
                                                     Stretch units, const CountOptions& options);

}  // namespace nqueens
