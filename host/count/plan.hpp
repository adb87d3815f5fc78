// What an engine hands to the scheduler.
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

// The options must be valid. Planning for GPUs starts and checks them.

[[nodiscard]] Plan plan_backtrack(int size, const CountOptions& options);
[[nodiscard]] Plan plan_reference(int size, const CountOptions& options);

}  // namespace nqueens
