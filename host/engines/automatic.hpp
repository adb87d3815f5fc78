// What `--engine auto` means.
#pragma once

#include "nqueens/count.hpp"

namespace nqueens {

/// The engine that the options name, or else the fastest for a `checked` board on that back end.
[[nodiscard]] Engine choose_engine(const Board& board, Backend backend,
                                   const CountOptions& options);

}  // namespace nqueens
