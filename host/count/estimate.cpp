// Unit numbers are scrambled, so the start of a count is a fair sample of the whole.
#include "nqueens/estimate.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <random>

#include "host/count/join/guess.hpp"
#include "host/count/join/units.hpp"
#include "host/count/run.hpp"
#include "host/count/sample.hpp"
#include "host/schedule/deadline.hpp"
#include "host/schedule/timed_stop.hpp"

namespace nqueens {
namespace {

/// A machine's speed wanders by about this share, which no short sample shows.
constexpr double kDrift = 0.05;
/// How far the power in a unit's cost may be from `kCostPower`.
constexpr double kPowerDoubt = 0.06;

/// Past these, too few join units can be counted in seconds.
int largest_sampled_join(Backend backend) { return backend == Backend::cuda ? 27 : 23; }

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
      std::move(plan), std::array{Stretch{0, units}},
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

/// The sum over a board's join units of their pairs, to a lower, the likely and a higher power.
std::array<double, 3> guess_join_cost(int n, const Deadline& is_late) {
  constexpr std::uint64_t kLeastUnits = 8;
  const join::Units units(n);
  std::mt19937 random(n);
  std::array<double, 3> sums{};
  std::uint64_t sampled = 0;
  for (; sampled < units.size() && (sampled < kLeastUnits || !is_late()); ++sampled) {
    const auto [top, bottom] = units[sampled].join.halves;
    const double pairs = join::guess_fillings(top, units.row_sets(), random) *
                         join::guess_fillings(bottom, units.row_sets(), random);
    for (int i = 0; i < 3; ++i)
      sums[i] += std::pow(pairs, join::kCostPower + ((i - 1) * kPowerDoubt));
  }
  for (double& sum : sums) sum *= static_cast<double>(units.size()) / static_cast<double>(sampled);
  return sums;
}

/// The count from backtrack units, which are always small; the time from a smaller board's join.
Measured extrapolate(int n, Backend backend, CountOptions options, double seconds) {
  const int largest = largest_sampled_join(backend);
  const int smaller = largest - ((n - largest) % 2);
  const auto cost = guess_join_cost(n, Deadline(options.control.stop, 0.1 * seconds));
  const auto smaller_cost =
      guess_join_cost(smaller, Deadline(options.control.stop, 0.05 * seconds));
  options.resources.backend = backend;
  options.control.on_note = {};

  options.engine = Engine::join;
  const Stopwatch watch;
  std::optional<Interval> time =
      measure(plan_count(Board::square(smaller), options), 0.4 * seconds, options.control).seconds;
  if (time) {
    *time = {time->value * cost[1] / smaller_cost[1], time->low * cost[0] / smaller_cost[0],
             time->high * cost[2] / smaller_cost[2]};
  }
  // Many small units tell more than a few of the usual size.
  const auto method = backtrack_method(
      std::make_shared<const backtrack::Units>(n, backtrack::standard_halvings(n) + 6), options);
  Plan plan = plan_methods(*method, *method, options);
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
  const int n = board.rows;
  counting.control.on_progress = [&](const Progress& /*of_the_sample*/) {
    const double share = std::min(1.0, watch.seconds() / options.time_limit_seconds);
    if (!options.control.on_progress) return;
    options.control.on_progress({static_cast<std::uint64_t>(100 * share), 100, watch.seconds()});
  };
  Plan plan = plan_count(sound, counting);
  EstimateResult result{.engine = plan.engine, .backend = plan.backend};
  result.extrapolated = plan.engine == Engine::join && n > largest_sampled_join(plan.backend);
  if (result.extrapolated) plan.workers.clear();

  // A little is kept for the workers to stop in.
  const double seconds = (0.97 * options.time_limit_seconds) - watch.seconds();
  const Measured measured = result.extrapolated
                                ? extrapolate(n, result.backend, counting, seconds)
                                : measure(std::move(plan), seconds, counting.control);
  result.complete = measured.seconds && measured.count;
  result.seconds = measured.seconds.value_or(Interval{});
  result.count = measured.count.value_or(Interval{});
  result.units_sampled = measured.units;
  return result;
}

}  // namespace nqueens
