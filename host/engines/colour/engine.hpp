#pragma once

#include <memory>

#include "host/engines/engine_info.hpp"

namespace nqueens::colour {

[[nodiscard]] std::unique_ptr<CountEngine> make_engine(const Board& board,
                                                       const CountOptions& options);

/// Each unit in four passes with half the table, which search other trees. For N from 4.
[[nodiscard]] CrossCheck make_cross_check(int n, Backend backend, const CountOptions& options);

}  // namespace nqueens::colour
