#include "host/genetic/sweep/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <numbers>
#include <tuple>
#include <utility>

namespace nqueens::sweeping {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNormal95 = 1.959964;
constexpr double kTailOf95 = 0.025;
/// The fewest runs that give the median an interval. The expected running time uses the same limit.
constexpr std::size_t kMinRunsForInterval = 6;

template <class Cost>
std::vector<double> sorted_costs(std::span<const RunRecord> runs, Cost cost) {
  std::vector<double> costs;
  costs.reserve(runs.size());
  for (const RunRecord& run : runs)
    costs.push_back(run.solved ? static_cast<double>(std::invoke(cost, run)) : kInfinity);
  std::ranges::sort(costs);
  return costs;
}

Interval wilson(double successes, double trials) {
  const double z2 = kNormal95 * kNormal95;
  const double centre = (successes + (z2 / 2)) / (trials + z2);
  const double half_width =
      kNormal95 * std::sqrt((successes * (trials - successes) / trials) + (z2 / 4)) / (trials + z2);
  return {successes / trials, std::max(0.0, centre - half_width),
          std::min(1.0, centre + half_width)};
}

/// The median and its 95% interval. The number of samples below the true median is binomial, so the
/// interval moves in from each end while the binomial tail is at most 2.5%. For ten samples it runs
/// from the 2nd to the 9th.
Interval median_of(std::span<const double> sorted) {
  const auto count = static_cast<double>(sorted.size());
  std::size_t inward = 0;
  double log_chance = -count * std::numbers::ln2;
  double tail = std::exp(log_chance);
  while (tail <= kTailOf95) {
    const auto below = static_cast<double>(inward++);
    log_chance += std::log((count - below) / (below + 1));
    tail += std::exp(log_chance);
  }
  if (inward == 0) return {quantile(sorted, 0.5), 0, kInfinity};
  return {quantile(sorted, 0.5), sorted[inward - 1], sorted[sorted.size() - inward]};
}

/// Evaluations per solved run. That is a ratio of two means, so its interval is taken on a log
/// scale, where the error is close to normal.
Interval expected_running_time(std::span<const RunRecord> runs, double solved) {
  if (solved == 0) return {kInfinity, 0, kInfinity};
  double total = 0;
  for (const RunRecord& run : runs) total += run.cost();
  const double expected = total / solved;
  if (runs.size() < kMinRunsForInterval || total == 0) return {expected, 0, kInfinity};
  double squares = 0;
  for (const RunRecord& run : runs)
    squares += std::pow(run.cost() - (run.solved ? expected : 0), 2);
  const auto count = static_cast<double>(runs.size());
  const double factor = std::exp(kNormal95 * std::sqrt(squares * count / (count - 1)) / total);
  return {expected, expected / factor, expected * factor};
}

}  // namespace

std::vector<double> generations_to_solve(std::span<const RunRecord> runs) {
  return sorted_costs(runs, &RunRecord::generations);
}

std::vector<double> evaluations_to_solve(std::span<const RunRecord> runs) {
  return sorted_costs(runs, &RunRecord::cost);
}

double quantile(std::span<const double> sorted, double share) {
  const double position = share * static_cast<double>(sorted.size() - 1);
  const double below = sorted[static_cast<std::size_t>(std::floor(position))];
  const double above = sorted[static_cast<std::size_t>(std::ceil(position))];
  return std::isinf(above) ? above : std::lerp(below, above, position - std::floor(position));
}

RunStatistics summarise(std::span<const RunRecord> runs) {
  if (runs.empty()) return {};
  const auto solved =
      static_cast<std::uint64_t>(std::ranges::count(runs, true, &RunRecord::solved));
  return {.runs = runs.size(),
          .solved = solved,
          .success_rate = wilson(static_cast<double>(solved), static_cast<double>(runs.size())),
          .median_generations = median_of(generations_to_solve(runs)),
          .median_evaluations = quantile(evaluations_to_solve(runs), 0.5),
          .expected_evaluations = expected_running_time(runs, static_cast<double>(solved))};
}

double CellRuns::budget() const {
  double least_failed = kInfinity;
  auto most = static_cast<double>(evaluations_by(settings(), last_allowed_generation(settings())));
  for (const RunRecord& run : runs) {
    most = std::max(most, run.cost());
    if (!run.solved) least_failed = std::min(least_failed, run.cost());
  }
  return std::min(least_failed, most);
}

std::vector<CellRuns> rank_cells(std::span<const RunRecord> runs) {
  std::map<CellKey, std::vector<RunRecord>> by_cell;
  bool generations_are_equal = true;
  for (const RunRecord& run : runs) {
    by_cell[cell_key(run.settings)].push_back(run);
    const RunSettings& first = runs.front().settings;
    generations_are_equal &= run.settings.scale.local_search == first.scale.local_search &&
                             run.settings.restart_after == first.restart_after;
    for (const int generation : {0, 1}) {
      generations_are_equal &=
          evaluations_by(run.settings, generation) == evaluations_by(first, generation);
    }
  }
  std::multimap<std::tuple<int, double, double>, CellRuns> ranked;  // Equals keep their order.
  for (auto& [key, own] : by_cell) {
    const RunStatistics statistics = summarise(own);
    const double first_by = generations_are_equal ? -statistics.success_rate.value
                                                  : statistics.expected_evaluations.value;
    const std::tuple rank(own.front().settings.n, first_by, statistics.median_generations.value);
    ranked.emplace(rank, CellRuns{std::move(own), statistics});
  }
  std::vector<CellRuns> cells;
  cells.reserve(ranked.size());
  for (auto& [rank, cell] : ranked) cells.push_back(std::move(cell));
  return cells;
}

}  // namespace nqueens::sweeping
