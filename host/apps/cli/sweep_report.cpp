#include "host/apps/cli/sweep_report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "host/apps/cli/output.hpp"
#include "host/genetic/evolve/settings.hpp"
#include "host/support/json.hpp"

namespace nqueens::cli {
namespace {

constexpr std::size_t kCellsShown = 10;
constexpr const char* kSweepRowFormat = "{:<13}{:<13}{:<9}{:>11}  {:<16}{:<22}{}\n";

/// A cost is infinite when the runs did not finish within the limit.
std::string cost_text(double value, std::uint64_t limit) {
  return std::isinf(value) ? fmt::format(">{}", limit) : fmt::format("{}", value);
}

std::string sweep_row(const std::string& mutation, const std::string& crossover,
                      const std::string& elitism, const RunStatistics& runs, const Scale& scale) {
  const Interval& rate = runs.success_rate;
  const Interval& median = runs.median_generations;
  // A success rate is never rounded up to 100% if a run failed.
  return fmt::format(
      kSweepRowFormat, mutation, crossover, elitism, fmt::format("{}/{}", runs.solved, runs.runs),
      fmt::format("{:.0f}% ({:.0f}-{:.0f})",
                  std::min(100 * rate.value, runs.solved < runs.runs ? 99.0 : 100.0),
                  100 * rate.low, 100 * rate.high),
      fmt::format("{} ({} to {})", cost_text(median.value, scale.generations),
                  cost_text(median.low, scale.generations),
                  cost_text(median.high, scale.generations)),
      cost_text(runs.median_evaluations, genetic::evaluations(scale, scale.generations)));
}

/// JSON has no infinity, so a median that is over the limit becomes null.
Json to_json(const RunStatistics& runs) {
  return {{"runs", runs.runs},
          {"solved", runs.solved},
          {"success_rate", runs.success_rate.value},
          {"success_rate_low", runs.success_rate.low},
          {"success_rate_high", runs.success_rate.high},
          {"median_generations", runs.median_generations.value},
          {"median_generations_low", runs.median_generations.low},
          {"median_generations_high", runs.median_generations.high},
          {"median_evaluations", runs.median_evaluations}};
}

}  // namespace

std::string sweep_table(const SweepResult& result, const Scale& scale) {
  std::string text = fmt::format(kSweepRowFormat, "Mutation", "Crossover", "Elitism", "Solved",
                                 "Success", "Median generations", "Median evaluations");
  text += sweep_row("all", "all", "all", result.overall, scale);
  if (result.overall.solved == 0)
    return text + "\nNo run found a solution, so no setting is best.\n";
  const std::size_t shown = std::min(kCellsShown, result.cells.size());
  text += fmt::format("\nBest settings, {} of {}:\n", shown, result.cells.size());
  for (std::size_t i = 0; i < shown; ++i) {
    const Operators& cell = result.cells[i].operators;
    const std::string cuts =
        cell.crossover == Crossover::multi ? fmt::format("-{}", cell.cuts) : "";
    text += sweep_row(
        fmt::format("{} {:g} ", to_string(cell.mutation), cell.mutation_probability),
        fmt::format("{}{} {:g} ", to_string(cell.crossover), cuts, cell.crossover_probability),
        cell.elitism ? "on" : "off", result.cells[i].statistics, scale);
  }
  if (result.cells.front().statistics.median_generations.value == 0) {
    text += "\nA median of 0 is the luck of the random start. A larger N tells settings apart.\n";
  }
  return text +
         "\nEach operator is followed by its probability. Brackets hold 95% intervals.\n"
         "A run that failed ranks after every run that finished.\n";
}

std::string sweep_json(const SweepResult& result) {
  Json cells = Json::array();
  for (const auto& [cell, statistics] : result.cells) {
    cells.push_back({{"mutation", to_string(cell.mutation)},
                     {"mutation_probability", cell.mutation_probability},
                     {"crossover", to_string(cell.crossover)},
                     {"cuts", cell.cuts},
                     {"crossover_probability", cell.crossover_probability},
                     {"elitism", cell.elitism}});
    cells.back().update(to_json(statistics));
  }
  const Json json{{"complete", result.complete},
                  {"runs_done", result.runs_done},
                  {"runs_resumed", result.runs_resumed},
                  {"runs_total", result.runs_total},
                  {"csv", result.csv.string()},
                  {"seconds", result.seconds},
                  {"backend", to_string(result.backend)},
                  {"overall", to_json(result.overall)},
                  {"cells", cells}};
  return json_line(json);
}

}  // namespace nqueens::cli
