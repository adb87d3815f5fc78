#include "nqueens/count.hpp"

#include <fmt/format.h>

#include <utility>

#include "host/count/plan.hpp"
#include "host/count/unique.hpp"
#include "host/machine/resources.hpp"
#include "host/schedule/stopwatch.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

void validate(int n, const CountOptions& options) {
  if (n < 1 || n > kMaxCountSize) {
    throw InputError(
        fmt::format("N must be a whole number from 1 to {}, not {}", kMaxCountSize, n));
  }
  if (const int depth = options.depth.value_or(1); depth < 1 || depth > n) {
    throw InputError(fmt::format("depth must be a whole number from 1 to {}, not {}", n, depth));
  }
  if (options.memory == 0) throw InputError("memory must be at least 1 byte, not 0");
  validate(options.resources);
}

}  // namespace

CountResult count(int n, const CountOptions& options) {
  validate(n, options);
  const Stopwatch watch;
  Plan plan = plan_count(n, options);
  const Tally tally = run_workers(std::move(plan.workers), {0, plan.units}, options.control);

  CountResult result{.total = tally.solutions,
                     .complete = tally.units == plan.units,
                     .engine = plan.engine,
                     .backend = plan.backend,
                     .units_done = tally.units,
                     .units_total = plan.units};
  if (options.unique && result.complete) {
    const Uint128 unique = count_unique(n, result.total, options.control.stop);
    result.complete = !options.control.stop.stop_requested();
    if (result.complete) result.unique = unique;
  }
  result.seconds = watch.seconds();
  return result;
}

}  // namespace nqueens
