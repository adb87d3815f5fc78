// The scheduler's worker that counts join units on one GPU.
#pragma once

#include <memory>

#include "host/engines/join/units.hpp"
#include "host/schedule/workers.hpp"
#include "nqueens/detail/join/limits.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::join {

[[nodiscard]] std::unique_ptr<Worker> gpu_worker(const GpuInfo& gpu,
                                                 const std::shared_ptr<const Units>& units,
                                                 detail::JoinLimits limits);

}  // namespace nqueens::join
