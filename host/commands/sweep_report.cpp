#include "host/commands/sweep_report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "host/genetic/sweep/cell_labels.hpp"
#include "host/genetic/sweep/comparisons.hpp"
#include "host/support/json.hpp"
#include "host/support/numbers.hpp"

namespace nqueens::commands {
namespace {

constexpr std::size_t kCellsShown = 10;
constexpr double kSignificance = 0.05;

using TableRow = std::vector<std::string>;

/// A cost is infinite when the runs did not finish within the limit. Then it is shown as `over`.
std::string cost_text(double value, const std::string& over) {
  return std::isinf(value) ? over : fmt::format("{}", std::round(10 * value) / 10);
}

sweeping::RunSettings settings_of(const CellStatistics& cell) {
  return {.operators = cell.operators,
          .n = cell.n,
          .scale = cell.scale,
          .islands = cell.islands,
          .migration_interval = cell.migration_interval,
          .restart_after = cell.restart_after};
}

/// `limits` has the least of the runs' limits.
TableRow statistics_row(const std::string& label, const RunStatistics& runs,
                        const sweeping::RunSettings& limits) {
  const Interval& rate = runs.success_rate;
  const Interval& median = runs.median_generations;
  const double expected = runs.expected_evaluations.value;
  const std::uint64_t last = last_allowed_generation(limits);
  // Trials and restarts use up a budget in an unknown number of generations.
  const bool is_known =
      !limits.scale.max_evaluations || limits.scale.local_search + limits.restart_after == 0;
  const std::string generations = is_known ? fmt::format(">{}", last) : "unsolved";
  // A success rate is never rounded up to 100% if a run failed.
  return {label,
          fmt::format("{}/{}", runs.solved, runs.runs),
          fmt::format("{:.0f}% ({:.0f}-{:.0f})",
                      std::min(100 * rate.value, runs.solved < runs.runs ? 99.0 : 100.0),
                      100 * rate.low, 100 * rate.high),
          fmt::format("{} ({} to {})", cost_text(median.value, generations),
                      cost_text(median.low, generations), cost_text(median.high, generations)),
          cost_text(runs.median_evaluations, fmt::format(">{}", evaluations_by(limits, last))),
          std::isinf(expected) ? "-" : format_quantity(expected)};
}

/// Adds the best of cells [`begin`, `end`), which have one N, each compared with the first.
void add_best_cells(const SweepResult& result, std::size_t begin, std::size_t end,
                    std::vector<TableRow>& rows) {
  std::vector<sweeping::RunSettings> cells;
  for (std::size_t i = begin; i < end; ++i) cells.push_back(settings_of(result.cells[i]));
  const std::vector<std::string> labels = sweeping::cell_labels(cells);
  const std::size_t shown = std::min(kCellsShown, cells.size());
  rows.push_back(
      {fmt::format("\nBest settings for N={}, {} of {}:", cells.front().n, shown, cells.size())});
  const auto with_best =
      std::ranges::equal_range(result.comparisons, begin, {}, &CellComparison::first);
  for (std::size_t i = 0; i < shown; ++i) {
    TableRow& row =
        rows.emplace_back(statistics_row(labels[i], result.cells[begin + i].statistics, cells[i]));
    if (i == 0 || with_best.empty()) continue;
    const CellComparison& pair = with_best[static_cast<std::ptrdiff_t>(i) - 1];
    row.insert(row.end(), {fmt::format("{:.2f}", pair.effect_size),
                           fmt::format("{:.2g}", pair.adjusted_p_value)});
  }
}

/// A row of one cell is a heading.
std::string align_columns(const std::vector<TableRow>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const TableRow& row : rows) {
    for (std::size_t i = 0; row.size() > 1 && i < row.size(); ++i)
      widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const TableRow& row : rows) {
    for (std::size_t i = 0; i + 1 < row.size(); ++i)
      text += fmt::format("{:<{}}  ", row[i], widths[i]);
    text += row.back() + '\n';
  }
  return text;
}

/// JSON has no infinity, so a median that is over the limit becomes null.
Json statistics_json(const RunStatistics& runs) {
  return {{"runs", runs.runs},
          {"solved", runs.solved},
          {"success_rate", runs.success_rate.value},
          {"success_rate_low", runs.success_rate.low},
          {"success_rate_high", runs.success_rate.high},
          {"median_generations", runs.median_generations.value},
          {"median_generations_low", runs.median_generations.low},
          {"median_generations_high", runs.median_generations.high},
          {"median_evaluations", runs.median_evaluations},
          {"expected_evaluations", runs.expected_evaluations.value},
          {"expected_evaluations_low", runs.expected_evaluations.low},
          {"expected_evaluations_high", runs.expected_evaluations.high}};
}

}  // namespace

std::string sweep_table(const SweepResult& result) {
  const auto budget = [](const CellStatistics& cell) {
    return evaluations_by(settings_of(cell), last_allowed_generation(settings_of(cell)));
  };
  std::vector<TableRow> rows{
      {"Settings", "Solved", "Success", "Median generations", "Median evaluations", "ERT", "A12",
       "p"},
      statistics_row("all", result.overall,
                     settings_of(std::ranges::min(result.cells, {}, budget)))};
  if (result.overall.solved == 0)
    return align_columns(rows) + "\nNo run found a solution, so no setting is best.\n";
  for (std::size_t begin = 0, end = 0; begin < result.cells.size(); begin = end) {
    while (end < result.cells.size() && result.cells[end].n == result.cells[begin].n) ++end;
    add_best_cells(result, begin, end, rows);
  }
  std::string text = align_columns(rows);
  if (result.cells.front().statistics.median_generations.value == 0) {
    text += "\nA median of 0 is the luck of the random start. A larger N tells settings apart.\n";
  }
  text +=
      "\npc and pm are the crossover and mutation probabilities. Brackets hold 95% intervals.\n"
      "A run that failed ranks after every run that finished. ERT is the evaluations spent for "
      "each\n"
      "solution, failed runs included.\n";
  if (std::ranges::any_of(result.cells,
                          [](const CellStatistics& cell) { return cell.scale.local_search > 0; }))
    text += "A trial of local search counts as 2/N of an evaluation.\n";
  if (result.comparisons.empty()) return text;
  const auto differing = std::ranges::count_if(result.comparisons, [](const CellComparison& pair) {
    return pair.adjusted_p_value < kSignificance;
  });
  return text + fmt::format(
                    "A12 is the chance that a run of the first setting takes fewer evaluations "
                    "than one of this.\n"
                    "p is from the Mann-Whitney test, with Holm's correction. Pairs that differ at "
                    "p < {}: {} of {}.\n"
                    "All are in {}.\n",
                    kSignificance, differing, result.comparisons.size(),
                    sweeping::kComparisonsName);
}

Json sweep_json(const SweepResult& result) {
  Json cells = Json::array();
  for (const auto& [cell, statistics, n, scale, islands, migration_interval, restart_after] :
       result.cells) {
    cells.push_back({{"mutation", to_string(cell.mutation)},
                     {"mutation_probability", cell.mutation_probability},
                     {"crossover", to_string(cell.crossover)},
                     {"cuts", cell.cuts},
                     {"crossover_probability", cell.crossover_probability},
                     {"elitism", cell.elitism},
                     {"selection", to_string(cell.selection)},
                     {"elites", or_null(cell.elites)},
                     {"n", n},
                     {"population", scale.population},
                     {"offspring", scale.offspring.value_or(0)},
                     {"tournament", scale.tournament},
                     {"local_search", scale.local_search},
                     {"islands", islands},
                     {"migration_interval", migration_interval},
                     {"restart_after", restart_after},
                     {"max_evaluations", or_null(scale.max_evaluations)}});
    cells.back().update(statistics_json(statistics));
  }
  Json comparisons = Json::array();
  for (const CellComparison& pair : result.comparisons) {
    comparisons.push_back({{"first", pair.first},
                           {"second", pair.second},
                           {"p_value", pair.p_value},
                           {"adjusted_p_value", pair.adjusted_p_value},
                           {"effect_size", pair.effect_size}});
  }
  return {{"complete", result.complete},
          {"runs_done", result.runs_done},
          {"runs_resumed", result.runs_resumed},
          {"runs_total", result.runs_total},
          {"csv", result.csv.string()},
          {"seconds", result.seconds},
          {"backend", to_string(result.backend)},
          {"overall", statistics_json(result.overall)},
          {"cells", cells},
          {"comparisons", comparisons}};
}

}  // namespace nqueens::commands
