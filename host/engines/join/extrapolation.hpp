// What `estimate` needs for a board whose join units are too large to sample.
#pragma once

#include <memory>

#include "host/engines/count_engine.hpp"
#include "host/support/deadline.hpp"
#include "nqueens/interval.hpp"

namespace nqueens::join {

/// The largest N at which enough units for a sample can be counted in seconds.
[[nodiscard]] int largest_sampled(Backend backend);

/// The board's relative cost: the sum over its units of (top fillings x bottom fillings) to the
/// power `kCostPower`. The interval's ends use a lower and a higher power.
[[nodiscard]] Interval estimate_cost(int n, const Deadline& is_late);

/// An engine that counts the same board in backtrack units, which are small at any N.
[[nodiscard]] std::unique_ptr<CountEngine> make_sampler(int n, const CountOptions& options);

}  // namespace nqueens::join
