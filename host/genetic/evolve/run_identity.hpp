// A run's settings as JSON, under the names of their options, as its checkpoint has them.
#pragma once

#include "host/genetic/evolve/run_plan.hpp"
#include "host/support/json.hpp"

namespace nqueens::genetic {

/// Every setting that determines the run, except how long it is.
[[nodiscard]] Json run_settings(const RunPlan& plan);

/// The same, but a setting that has no effect is null.
[[nodiscard]] Json run_identity(const RunPlan& plan);

/// The identity, and the limits that were given.
[[nodiscard]] Json stored_settings(const RunPlan& plan);

/// The options in stored settings. Throws `InputError`, or a JSON exception.
[[nodiscard]] EvolveOptions options_of(const Json& settings);

}  // namespace nqueens::genetic
