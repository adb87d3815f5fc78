// What `--engine auto` means.
#pragma once

#include <optional>

#include "nqueens/count.hpp"

namespace nqueens {

/// The engine that the options name, or else the fastest for a `checked` board on that back end.
[[nodiscard]] Engine choose_engine(const Board& board, Backend backend,
                                   const CountOptions& options);

/// If `auto` passes over a faster engine because this is a shard, that engine.
[[nodiscard]] std::optional<Engine> faster_for_shards(const Board& board,
                                                      const CountOptions& options);

}  // namespace nqueens
