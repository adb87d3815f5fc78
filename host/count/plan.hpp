// Chooses the engine and the back end for a count, and makes its workers.
#pragma once

#include <cstdint>

#include "host/engines/count_engine.hpp"
#include "host/schedule/workers.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

struct Plan {
  Engine engine = Engine::backtrack;
  Backend backend = Backend::cpu;
  std::uint64_t units = 0;  ///< In the whole board, not just one shard.
  Workers workers;
  CountBatch cpu_recheck;  ///< Rechecks a lone GPU's batches on the CPU.
};

// Both functions need valid options. If they consider GPUs, they start and self-check them.

[[nodiscard]] Plan plan_count(const Board& board, const CountOptions& options);

/// Chooses only the back end, given the engine that would run on each.
[[nodiscard]] Plan plan_engines(const CountEngine& on_cpu, const CountEngine& on_gpus,
                                const CountOptions& options);

}  // namespace nqueens
