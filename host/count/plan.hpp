// Chooses the engine and the back end for a count.
#pragma once

#include <cstdint>

#include "host/schedule/workers.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

struct Plan {
  Engine engine = Engine::backtrack;
  Backend backend = Backend::cpu;
  std::uint64_t units = 0;
  Workers workers;
};

/// The options must be valid. Planning for GPUs starts and checks them.
[[nodiscard]] Plan plan_count(int size, const CountOptions& options);

}  // namespace nqueens
