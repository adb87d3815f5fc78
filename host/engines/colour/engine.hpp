// The colour engine's entry points. docs/colour.md describes the method.
#pragma once

#include <memory>

#include "host/engines/engine_info.hpp"

namespace nqueens::colour {

[[nodiscard]] std::unique_ptr<CountEngine> make_engine(const Board& board,
                                                       const CountOptions& options);

/// Counts each unit in four passes with half the table, so that it searches different trees. N must
/// be at least 4.
[[nodiscard]] CrossCheck make_cross_check(int n, Backend backend, const CountOptions& options);

}  // namespace nqueens::colour
