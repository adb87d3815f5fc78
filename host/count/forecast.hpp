// Scales an estimate from this machine to a run on many devices like its own.
#pragma once

#include <cstdint>

#include "host/count/plan.hpp"
#include "nqueens/estimate.hpp"

namespace nqueens {

/// What a forecast needs to know of the plan that was timed.
struct PlanSize {
  std::uint64_t units = 0;
  int devices = 1;  ///< GPUs, or 1 for the CPU.
  int workers = 1;  ///< On all the devices.
};

[[nodiscard]] PlanSize size_of(const Plan& plan);

/// Fills in the time and the journal's size. `here` must be complete.
[[nodiscard]] RunForecast forecast_run(const Board& board, const EstimateResult& here,
                                       PlanSize plan, int devices);

}  // namespace nqueens
