// Unit numbers are scrambled, so the start of a count is a fair sample of the whole.
#include "nqueens/estimate.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "host/board/rules.hpp"
#include "host/count/run.hpp"
#include "host/count/sample.hpp"
#include "host/engines/count_options.hpp"
#include "host/engines/table.hpp"
#include "host/support/deadline.hpp"
#include "host/support/timed_stop.hpp"

namespace nqueens {
namespace {

/// A machine's speed wanders by about this share, which no short sample shows.
constexpr double kDrift = 0.05;

struct Measured {
  std::optional<Interval> seconds;
  std::optional<Interval> count;
  std::uint64_t units = 0;
};

Measured measure(Plan plan, double seconds, const Control& control) {
  struct Lane {
    double last_finish = 0;
    Sample seconds{};
  };
  std::map<WorkerId, Lane> lanes;
  Sample solutions;
  const Stopwatch watch;
  const auto on_record = [&](WorkerId worker, const Record& record) {
    Lane& lane = lanes[worker];
    const double now = watch.seconds();
    // A worker's first batch also pays for its start.
    if (lane.last_finish > 0) lane.seconds.add(record.units.size, now - lane.last_finish);
    lane.last_finish = now;
    solutions.add(record.units.size, static_cast<double>(record.solutions));
  };
  const TimedStop stop(control.stop, seconds);
  const std::uint64_t units = plan.units;
  const Tally tally = run_plan(
      std::move(plan), std::array{UnitRange{0, units}},
      {.on_progress = control.on_progress, .on_note = control.on_note, .stop = stop.token()},
      {.policy = {.sampling = true}, .observer = {on_record}});
  if (tally.units == units) {
    const double took = watch.seconds();
    const auto count = static_cast<double>(tally.solutions);
    return {widened({took, took, took}, kDrift), Interval{count, count, count}, units};
  }
  // Each worker's seconds count for its share of all the workers' speed.
  Sample together;
  double speed = 0;
  for (const auto& [worker, lane] : lanes) speed += lane.seconds.units_per_value();
  for (const auto& [worker, lane] : lanes) {
    together.add(lane.seconds, lane.seconds.units_per_value() / speed);
  }
  const std::optional<Interval> time = together.total_for(units);
  return {time ? std::optional(widened(*time, kDrift)) : std::nullopt, solutions.total_for(units),
          tally.units};
}

/// Null if the plan's own units can be sampled.
const Extrapolation* extrapolation_for(const Board& board, const Plan& plan) {
  const std::optional<Extrapolation>& how = engine_info(plan.engine).extrapolation;
  return how && is_plain(board) && board.rows > how->largest_sampled(plan.backend) ? &*how
                                                                                   : nullptr;
}

/// The time from a smaller board, and the count from smaller units. The options name the engine and
/// the back end.
Measured extrapolate(const Extrapolation& how, int n, CountOptions options, double seconds) {
  const int largest = how.largest_sampled(options.resources.backend);
  const int smaller = largest - ((n - largest) % 2);
  const Interval cost = how.guess_cost(n, Deadline(options.control.stop, 0.1 * seconds));
  const Interval smaller_cost =
      how.guess_cost(smaller, Deadline(options.control.stop, 0.05 * seconds));
  options.control.on_note = {};

  const Stopwatch watch;
  std::optional<Interval> time =
      measure(plan_count(Board::square(smaller), options), 0.4 * seconds, options.control).seconds;
  if (time) {
    *time = {time->value * cost.value / smaller_cost.value, time->low * cost.low / smaller_cost.low,
             time->high * cost.high / smaller_cost.high};
  }
  const auto sampler = how.make_sampler(n, options);
  Plan plan = plan_engines(*sampler, *sampler, options);
  Measured measured = measure(std::move(plan), (0.85 * seconds) - watch.seconds(), options.control);
  measured.seconds = time;
  return measured;
}

}  // namespace

EstimateResult estimate(int n, const EstimateOptions& options) {
  return estimate(Board::square(n), options);
}

EstimateResult estimate(const Board& board, const EstimateOptions& options) {
  const Stopwatch watch;
  CountOptions counting{.engine = options.engine,
                        .depth = options.depth,
                        .resources = options.resources,
                        .control = options.control,
                        .memory = options.memory,
                        .time_limit_seconds = options.time_limit_seconds};
  const Board sound = validated(board, counting);
  counting.control.on_progress = [&](const Progress& /*of_the_sample*/) {
    const double share = std::min(1.0, watch.seconds() / options.time_limit_seconds);
    if (!options.control.on_progress) return;
    options.control.on_progress({static_cast<std::uint64_t>(100 * share), 100, watch.seconds()});
  };
  Plan plan = plan_count(sound, counting);
  EstimateResult result{.engine = plan.engine, .backend = plan.backend};
  const Extrapolation* extrapolation = extrapolation_for(sound, plan);
  result.extrapolated = extrapolation != nullptr;
  if (result.extrapolated) {
    plan.workers.clear();
    counting.engine = plan.engine;
    counting.resources.backend = plan.backend;
  }

  // A little is kept for the workers to stop in.
  const double seconds = (0.97 * options.time_limit_seconds) - watch.seconds();
  const Measured measured = result.extrapolated
                                ? extrapolate(*extrapolation, sound.rows, counting, seconds)
                                : measure(std::move(plan), seconds, counting.control);
  result.complete = measured.seconds && measured.count;
  result.seconds = measured.seconds.value_or(Interval{});
  result.count = measured.count.value_or(Interval{});
  result.units_sampled = measured.units;
  return result;
}

}  // namespace nqueens
