#pragma once

#include "host/count/run.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

/// `count`, with the help of other processes if there are any.
[[nodiscard]] CountResult count_with(const Board& board, const CountOptions& options,
                                     Cluster* cluster, SchedulerPolicy policy = {});

}  // namespace nqueens
