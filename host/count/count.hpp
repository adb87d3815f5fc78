// The internal entry to a count, for the MPI program and for tests.
#pragma once

#include "host/count/run.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

/// The policy with which a count of this many units keeps its journal short.
[[nodiscard]] SchedulerPolicy journal_policy(std::uint64_t units, SchedulerPolicy policy = {});

/// `count`, with workers in other processes unless `remote_workers` is null, and with a choice of
/// scheduler policy.
[[nodiscard]] CountResult count_with(const Board& board, const CountOptions& options,
                                     RemoteWorkers* remote_workers, SchedulerPolicy policy = {});

}  // namespace nqueens
