// `nqueens::estimate`. For the time, it runs a count for a while and scales that up: engines number
// their units in a scrambled order, so the first units are a fair sample. The number of solutions
// comes from that sample or from sequential Monte Carlo, whichever is the surer.
#include "nqueens/estimate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <future>
#include <map>
#include <random>

#include "cuda/runtime/devices.hpp"
#include "host/board/rules.hpp"
#include "host/count/batch_sample.hpp"
#include "host/count/forecast.hpp"
#include "host/count/run.hpp"
#include "host/engines/count_options.hpp"
#include "host/smc/run.hpp"
#include "host/support/stop.hpp"
#include "host/support/stopwatch.hpp"
#include "host/system/gpus.hpp"
#include "host/system/memory.hpp"
#include "host/system/resources.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

/// A machine's speed varies by about this fraction over time, which a short sample cannot show.
constexpr double kSpeedDrift = 0.05;

struct Measurement {
  std::optional<Interval> seconds;
  std::optional<Interval> count;
  std::uint64_t units = 0;
};

/// Runs the plan for up to `seconds`, and estimates the whole count's time and total.
Measurement measure(Plan plan, double seconds, const Control& control) {
  struct WorkerTimes {
    double last_finish = 0;
    BatchSample seconds{};
  };
  std::map<WorkerId, WorkerTimes> times_by_worker;
  BatchSample solutions;
  const Stopwatch watch;
  const auto on_record = [&](WorkerId worker, const Record& record) {
    WorkerTimes& times = times_by_worker[worker];
    const double now = watch.seconds();
    // Leave out the time of a worker's first batch, which includes its start-up.
    if (times.last_finish > 0) times.seconds.add(record.units.size, now - times.last_finish);
    times.last_finish = now;
    solutions.add(record.units.size, static_cast<double>(record.solutions));
  };
  const TimedStop stop(control.stop, seconds);
  const std::uint64_t units = plan.units;
  const WorkTotals totals = run_plan(
      std::move(plan), std::array{UnitRange{0, units}},
      {.on_progress = control.on_progress, .on_note = control.on_note, .stop = stop.token()},
      {.policy = {.sampling = true}, .observer = {on_record}});
  if (totals.units == units) {
    const double took = watch.seconds();
    const auto count = static_cast<double>(totals.solutions);
    return {widened({took, took, took}, kSpeedDrift), Interval{count, count, count}, units};
  }
  // The workers run in parallel, so each batch's time is scaled by its worker's share of the total
  // speed. That gives the time that the whole machine would take for the batch.
  BatchSample together;
  double speed = 0;
  for (const auto& [worker, times] : times_by_worker) speed += times.seconds.units_per_value();
  for (const auto& [worker, times] : times_by_worker) {
    together.add(times.seconds, times.seconds.units_per_value() / speed);
  }
  const std::optional<Interval> time = together.total_for(units);
  return {time ? std::optional(widened(*time, kSpeedDrift)) : std::nullopt,
          solutions.total_for(units), totals.units};
}

/// The bytes in use on the first GPU that `resources` allows, by any process.
double gpu_bytes_in_use(const Resources& resources) {
  // On a thread of its own, because asking changes a thread's current GPU.
  return std::async(std::launch::async,
                    [&] {
                      for (const GpuInfo& gpu : chosen_gpus(resources).gpus) {
                        try {
                          return static_cast<double>(gpu.memory_bytes) -
                                 cuda::free_gpu_bytes(gpu.index);
                        } catch (const MachineError&) {
                          continue;  // The count has left this GPU out too.
                        }
                      }
                      return 0.0;
                    })
      .get();
}

Interval each_of(const Interval& interval, double (*function)(double)) {
  return {function(interval.value), function(interval.low), function(interval.high)};
}

/// Counts for this share of the time that is left.
EstimateResult sample_units(const Board& board, const EstimateOptions& options, double share,
                            smc::Allowance& time) {
  CountOptions count_options{.engine = options.engine,
                             .depth = options.depth,
                             .resources = options.resources,
                             .control = options.control,
                             .time_limit_seconds = options.time_limit_seconds};
  const Board valid_board = validated(board, count_options);
  require_can_begin(options.engine);
  if (const int workers = options.workers.value_or(1); workers < 1 || workers > kMaxWorkers) {
    throw InputError(
        fmt::format("workers must be a whole number from 1 to {}, not {}", kMaxWorkers, workers));
  }
  bool watches_gpu = false;
  std::optional<double> gpu_bytes;
  count_options.control.on_progress = [&](const Progress& /*of_the_sample*/) {
    if (watches_gpu)
      gpu_bytes = std::max(gpu_bytes.value_or(0), gpu_bytes_in_use(options.resources));
    time.report();
  };
  Plan plan = plan_count(valid_board, count_options);
  EstimateResult result{.engine = plan.engine, .backend = plan.backend};
  const PlanSize plan_size = size_of(plan);
  watches_gpu = options.workers && plan.backend == Backend::cuda;

  const Measurement measured =
      measure(std::move(plan), share * time.seconds_left(), count_options.control);
  result.complete = measured.seconds && measured.count;
  result.seconds = measured.seconds.value_or(Interval{});
  result.count = measured.count.value_or(Interval{});
  result.log_count = each_of(result.count, [](double count) { return std::log(count); });
  result.is_timed = measured.seconds.has_value();
  result.units_sampled = measured.units;
  if (options.workers && result.is_timed) {
    RunForecast& forecast =
        result.forecast.emplace(forecast_run(valid_board, result, plan_size, *options.workers));
    forecast.memory_bytes = peak_memory();
    forecast.gpu_memory_bytes = gpu_bytes;
  }
  return result;
}

void take_count(const smc::CountEstimate& estimate, EstimateResult& result) {
  result.log_count = estimate.log_count;
  result.count = each_of(estimate.log_count, [](double power) { return std::exp(power); });
  if (estimate.standard_error == 0)
    result.count = each_of(result.count, [](double count) { return std::round(count); });
  result.populations = estimate.populations;
}

bool wants_time(const Board& board, const EstimateOptions& options) {
  return board.rules != RuleSet::queen ||
         (!options.count_only && (fits_backtrack(board) || is_narrow(board) || options.workers ||
                                  options.engine != Engine::automatic));
}

/// The share of the time for counting units. With a few rows left to fill, a wide board may be
/// counted whole.
double share_for_units(const Board& board, const EstimateOptions& options) {
  if (board.rules != RuleSet::queen) return 1;  // The estimator knows only ordinary queens.
  if (wants_time(board, options)) return 0.88;
  return !options.count_only && may_have_few_solutions(board) && !requires_gpus(options.resources)
             ? 0.5
             : 0;
}

}  // namespace

EstimateResult estimate(int n, const EstimateOptions& options) {
  return estimate(Board::square(n), options);
}

EstimateResult estimate(const Board& board, const EstimateOptions& options) {
  smc::Allowance time(options.time_limit_seconds, options.control);
  validate(options.resources);
  validate_time_limit(options.time_limit_seconds);
  if (std::max(board.rows, board.columns) > kMaxSearchSide)
    throw InputError(fmt::format("estimate takes sides up to {}, not {}x{}", kMaxSearchSide,
                                 board.rows, board.columns));
  if (options.count_only && options.workers)
    throw InputError("workers need the time of a count, so they do not go with count-only");
  const Board valid_board = checked(board);
  const bool must_be_timed = wants_time(valid_board, options);
  const double share = share_for_units(valid_board, options);
  EstimateResult result =
      share > 0 ? sample_units(valid_board, options, share, time) : EstimateResult();
  result.seed = options.seed.value_or(std::random_device()());
  const auto width = [](const Interval& interval) { return interval.high - interval.low; };
  if ((result.complete && width(result.count) == 0) || (must_be_timed && !result.is_timed) ||
      share == 1)
    return result;
  if (!must_be_timed) result = {.seed = result.seed};
  if (const auto other = smc::estimate_count(valid_board, result.seed, options.resources, time)) {
    if (!result.complete || width(other->log_count) < width(result.log_count))
      take_count(*other, result);
    if (!must_be_timed) result.backend = other->backend;
    result.complete = true;
  }
  return result;
}

std::optional<CountCheck> check_by_estimate(const Board& board, Uint128 count,
                                            const EstimateOptions& options) {
  if (board.rules != RuleSet::queen)
    throw InputError("only a count of ordinary queens has an independent estimate");
  EstimateOptions of_count = options;
  of_count.count_only = true;
  const EstimateResult result = estimate(board, of_count);
  if (!result.complete) return std::nullopt;
  const auto counted = static_cast<double>(count);
  if (counted == result.count.value) return CountCheck{result.count};
  constexpr double kErrorsInInterval = 2 * 1.959964;
  const double distance = std::log(counted) - result.log_count.value;
  const double width =
      result.count.low == result.count.high ? 0 : result.log_count.high - result.log_count.low;
  return CountCheck{result.count, std::expm1(distance),
                    std::abs(distance) * kErrorsInInterval / width};
}

}  // namespace nqueens
