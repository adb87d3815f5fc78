// What `estimate` needs for a board whose join units are too large to sample.
#pragma once

#include <memory>

#include "host/engines/count_engine.hpp"
#include "host/support/deadline.hpp"
#include "nqueens/interval.hpp"

namespace nqueens::join {

/// Past this N, too few units can be counted in seconds.
[[nodiscard]] int largest_sampled(Backend backend);

/// The sum over the board's units of their pairs, to the likely, a lower and a higher power.
[[nodiscard]] Interval guess_cost(int n, const Deadline& is_late);

/// Backtrack units, which are always small.
[[nodiscard]] std::unique_ptr<CountEngine> make_sampler(int n, const CountOptions& options);

}  // namespace nqueens::join
