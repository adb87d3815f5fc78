// Chooses the engine and the back end for a count.
#pragma once

#include <cstdint>

#include "host/engines/count_engine.hpp"
#include "host/schedule/workers.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

struct Plan {
  Engine engine = Engine::backtrack;
  Backend backend = Backend::cpu;
  std::uint64_t units = 0;
  Workers workers;
  CountBatch witness;  ///< On the CPU.
};

// The options must be valid. Planning for GPUs starts and checks them.

[[nodiscard]] Plan plan_count(const Board& board, const CountOptions& options);

/// With the engine that would run on each back end.
[[nodiscard]] Plan plan_engines(const CountEngine& on_cpu, const CountEngine& on_gpus,
                                const CountOptions& options);

}  // namespace nqueens
