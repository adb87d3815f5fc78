// Feeds one GPU from the work queue through two streams. While one stream runs, the host reads the
// other's results and makes its next prefixes. That next launch takes over the warps as the running
// one frees them.
#pragma once

#include <memory>

#include "host/engines/backtrack/gpu_check.hpp"
#include "host/engines/backtrack/units.hpp"
#include "host/schedule/workers.hpp"

namespace nqueens::backtrack {

/// The prefix depth that is fastest on a GPU.
[[nodiscard]] int gpu_depth(const UnitList& units);

[[nodiscard]] std::unique_ptr<Worker> gpu_worker(CheckedGpu gpu,
                                                 std::shared_ptr<const UnitList> units, int depth);

}  // namespace nqueens::backtrack
