// The join engine's entry points for the table of engines. docs/join.md has the method.
#pragma once

#include <memory>

#include "host/engines/engine_info.hpp"

namespace nqueens::join {

[[nodiscard]] std::unique_ptr<CountEngine> make_engine(const Board& board,
                                                       const CountOptions& options);

/// Counts each unit as two slices, whose lists differ from those of the whole unit. N must be at
/// least 10.
[[nodiscard]] CrossCheck make_cross_check(int n, Backend backend, const CountOptions& options);

}  // namespace nqueens::join
