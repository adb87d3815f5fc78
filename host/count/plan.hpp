// Chooses the engine and the back end for a count.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "host/count/method.hpp"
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

/// Throws `InputError` for a board or options that no machine could count.
void validate(int size, const CountOptions& options);

/// `engine` is not `automatic`.
[[nodiscard]] std::unique_ptr<Method> make_method(int size, Engine engine,
                                                  const CountOptions& options);

// The options must be valid. Planning for GPUs starts and checks them.

[[nodiscard]] Plan plan_count(int size, const CountOptions& options);

/// With the method that would run on each back end.
[[nodiscard]] Plan plan_methods(const Method& on_cpu, const Method& on_gpus,
                                const CountOptions& options);

}  // namespace nqueens
