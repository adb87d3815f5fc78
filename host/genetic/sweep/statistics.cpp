#include "host/genetic/sweep/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>
#include <string>
#include <utility>

namespace nqueens::sweeping {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNormal95 = 1.959964;
constexpr double kTailOf95 = 0.025;

std::vector<double> sorted_costs(std::span<const RunRecord> runs, std::uint64_t RunRecord::* cost) {
  std::vector<double> costs;
  costs.reserve(runs.size());
  for (const RunRecord& run : runs)
    costs.push_back(run.solved ? static_cast<double>(run.*cost) : kInfinity);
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

}  // namespace

std::vector<double> generations_to_solve(std::span<const RunRecord> runs) {
  return sorted_costs(runs, &RunRecord::generations);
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
          .median_evaluations = quantile(sorted_costs(runs, &RunRecord::evaluations), 0.5)};
}

std::vector<CellStatistics> rank_cells(std::span<const RunRecord> runs) {
  std::map<std::string, std::vector<RunRecord>> by_cell;
  for (const RunRecord& run : runs) by_cell[cell_name(run.settings.operators)].push_back(run);
  std::multimap<std::pair<double, double>, CellStatistics> ranked;  // Equals keep their order.
  for (const auto& [name, own] : by_cell) {
    const RunStatistics statistics = summarise(own);
    ranked.emplace(std::pair(-statistics.success_rate.value, statistics.median_generations.value),
                   CellStatistics{own.front().settings.operators, statistics});
  }
  std::vector<CellStatistics> cells;
  cells.reserve(ranked.size());
  for (const auto& [rank, cell] : ranked) cells.push_back(cell);
  return cells;
}

}  // namespace nqueens::sweeping
