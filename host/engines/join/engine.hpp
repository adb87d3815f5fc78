#pragma once

#include <memory>

#include "host/engines/engine_info.hpp"

namespace nqueens::join {

[[nodiscard]] std::unique_ptr<CountEngine> make_engine(const Board& board,
                                                       const CountOptions& options);

/// Each unit in two slices, which have other lists. For N from 10.
[[nodiscard]] CrossCheck make_cross_check(int n, Backend backend, const CountOptions& options);

}  // namespace nqueens::join
