// Feeds one GPU from the queue through two streams. While one runs, the host reads the other's
// results and makes its next prefixes, and that launch takes up the warps that the first frees.
#pragma once

#include <memory>

#include "host/engines/backtrack/gpu_check.hpp"
#include "host/engines/backtrack/units.hpp"
#include "host/schedule/workers.hpp"

namespace nqueens::backtrack {

/// The fastest depth for a GPU.
[[nodiscard]] int gpu_depth(const UnitList& units);

[[nodiscard]] std::unique_ptr<Worker> gpu_worker(Gpu gpu, std::shared_ptr<const UnitList> units,
                                                 int depth);

}  // namespace nqueens::backtrack
