// Chooses the engine for `--engine auto`.
#pragma once

#include <optional>

#include "nqueens/count.hpp"

namespace nqueens {

/// The engine that the options name, or else the fastest for a `checked` board on that back end.
[[nodiscard]] Engine choose_engine(const Board& board, Backend backend,
                                   const CountOptions& options);

/// The faster engine that `auto` would have chosen if this count were not a shard, if there is one.
[[nodiscard]] std::optional<Engine> faster_for_shards(const Board& board,
                                                      const CountOptions& options);

}  // namespace nqueens
