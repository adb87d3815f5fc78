// Lets a GPU worker start its device on its own thread.
#pragma once

#include <memory>
#include <stop_token>
#include <utility>

#include "host/schedule/workers.hpp"

namespace nqueens {

/// Counts batches of `units` with a `Counter(arguments...)`, which is constructed on the first
/// call. Constructing it changes the calling thread's current GPU, so that must happen on the
/// worker's thread.
template <class Counter, class Units, class... Arguments>
[[nodiscard]] CountBatch lazy_gpu_counter(std::shared_ptr<const Units> units,
                                          Arguments... arguments) {
  return [units = std::move(units), arguments..., counter = std::shared_ptr<Counter>()](
             UnitRange batch, const std::stop_token& stop) mutable {
    if (!counter) counter = std::make_shared<Counter>(arguments...);
    return counter->count(*units, batch, stop);
  };
}

}  // namespace nqueens
