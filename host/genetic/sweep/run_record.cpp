#include "host/genetic/sweep/run_record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "host/io/values.hpp"
#include "host_device/genetic/local_search.hpp"

namespace nqueens::sweeping {
namespace {

/// Writes 1.0 instead of 1, so that a CSV reader treats the whole column as decimals.
std::string decimal(double value) {
  return value == 0 || value == 1 ? fmt::format("{:.1f}", value) : fmt::format("{}", value);
}

const char* truth(bool value) { return value ? "True" : "False"; }

/// The first six columns.
std::string operator_columns(const Operators& operators) {
  return fmt::format("{},{},{},{},{},{}", decimal(operators.mutation_probability),
                     to_string(operators.mutation), decimal(operators.crossover_probability),
                     to_string(operators.crossover), operators.cuts, truth(operators.elitism));
}

std::string or_blank(std::optional<std::uint64_t> value) {
  return value ? std::to_string(*value) : "";
}

std::string selection_columns(const Operators& operators) {
  return fmt::format("{},{}", to_string(operators.selection), or_blank(operators.elites));
}

/// The brackets keep a spreadsheet from reading a time, and show whether the cell is whole.
std::string progress_text(const std::vector<Improvement>& progress) {
  std::string text;
  for (const auto& [generation, conflicts] : progress)
    text += fmt::format("{}{}:{}", text.empty() ? '[' : ' ', generation, conflicts);
  return text.empty() ? text : text + ']';
}

std::vector<Improvement> parse_progress(std::string_view what, std::string_view text) {
  const auto refuse = [&] {
    return InputError(fmt::format(
        "{} must be rising generations with their conflicts, such as [0:9 2:7], or empty", what));
  };
  std::vector<Improvement> progress;
  if (text.empty()) return progress;
  if (!text.starts_with('[') || !text.ends_with(']')) throw refuse();
  std::istringstream points{std::string(text.substr(1, text.size() - 2))};
  for (std::string point; points >> point;) {
    const std::size_t colon = point.find(':');
    if (colon == std::string::npos) throw refuse();
    const std::uint64_t generation = parse_count(what, point.substr(0, colon));
    if (progress.empty() ? generation != 0 : generation <= progress.back().generation)
      throw refuse();
    progress.push_back({generation, parse_count(what, point.substr(colon + 1))});
  }
  return progress;
}

/// The cell's text, which is empty if there is no such column.
std::string_view text_in(const CsvReader& row, std::string_view column) {
  return row.has(column) ? row.cell(column) : "";
}

std::optional<std::uint64_t> count_in(const CsvReader& row, std::string_view column) {
  return text_in(row, column).empty() ? std::nullopt : std::optional(row.count(column));
}

Operators read_operators(const CsvReader& row) {
  const Crossover crossover = row.get("mode", parse_crossover);
  const std::uint64_t cuts = crossover == Crossover::multi ? row.count("cuts") : 1;
  return {.mutation = row.get("mutationType", parse_mutation),
          .mutation_probability = row.get("mutation_prob", parse_share),
          .crossover = crossover,
          .cuts = static_cast<int>(std::min<std::uint64_t>(cuts, kMaxEvolveSize)),
          .crossover_probability = row.get("crossover_prob", parse_share),
          .elitism = row.get("elitism", parse_switch),
          .selection = text_in(row, "selection").empty() ? Selection::tournament
                                                         : row.get("selection", parse_selection),
          .elites = count_in(row, "elites")};
}

std::uint64_t conflicts_of(double fitness) {
  return static_cast<std::uint64_t>(std::llround(1 / std::max(fitness, 1e-18))) - 1;
}

RunRecord read_record(const CsvReader& row) {
  const auto count_or_zero = [&](std::string_view column) {
    return row.has(column) ? row.count(column) : 0;
  };
  const double best_fitness = row.get("final_best_fitness", parse_share);
  const std::string_view progress = text_in(row, "progress");
  const bool has_progress = !progress.empty() && (progress.ends_with(']') || !row.may_be_torn());
  return {
      .settings =
          {.operators = read_operators(row),
           .n = static_cast<int>(std::min<std::uint64_t>(count_or_zero("n"), kMaxEvolveSize)),
           .scale = {.population = count_or_zero("population"),
                     .offspring = count_or_zero("offspring"),
                     .tournament = count_or_zero("tournament"),
                     .generations = count_or_zero("max_generations"),
                     .local_search = count_or_zero("local_search"),
                     .max_evaluations = count_in(row, "max_evaluations")},
           .seed = count_or_zero("seed"),
           .replicate = count_or_zero("replicate"),
           .islands = count_in(row, "islands").value_or(1),
           .migration_interval =
               count_in(row, "migration_interval").value_or(RunSettings().migration_interval),
           .restart_after = count_in(row, "restart_after").value_or(0)},
      .solved = row.has("solved") ? row.get("solved", parse_switch) : best_fitness == 1,
      .generations = row.count("generations"),
      .best_fitness = best_fitness,
      .evaluations = count_or_zero("evaluations"),
      .best_conflicts = count_in(row, "best_conflicts").value_or(conflicts_of(best_fitness)),
      .progress = has_progress ? row.get("progress", parse_progress) : std::vector<Improvement>(),
      .trials = count_or_zero("local_search") == 0 ? 0 : count_in(row, "trials")};
}

}  // namespace

std::uint64_t evaluations_by(const RunSettings& run, std::uint64_t generation) {
  return run.islands * (run.scale.population + (generation * run.scale.offspring.value_or(0)));
}

std::uint64_t last_allowed_generation(const RunSettings& run) {
  const Scale& scale = run.scale;
  if (!scale.max_evaluations) return scale.generations;
  return std::min(scale.generations, ((*scale.max_evaluations / run.islands) - scale.population) /
                                         scale.offspring.value_or(1));
}

double RunRecord::cost() const {
  const std::uint64_t children =
      evaluations_by(settings, generations) - evaluations_by(settings, 0);
  const std::uint64_t likely = genetic::likely_trials(settings.scale.local_search, settings.n);
  return charged_evaluations(evaluations, trials.value_or(children * likely),
                             std::max(1, settings.n));
}

ScaleKey scale_key(const RunSettings& run) {
  const Scale& scale = run.scale;
  return {static_cast<std::uint64_t>(run.n),
          scale.population,
          scale.offspring.value_or(0),
          scale.tournament,
          scale.local_search,
          scale.generations,
          run.islands,
          scale.max_evaluations.value_or(0),
          run.migration_interval,
          run.restart_after};
}

CellKey cell_key(const RunSettings& run) {
  return {operator_columns(run.operators) + ',' + selection_columns(run.operators), scale_key(run)};
}

std::string describe_scale(const RunSettings& run) {
  const Scale& scale = run.scale;
  const auto part = [](bool matters, const char* name, std::uint64_t value) {
    return matters ? fmt::format("{} {}, ", name, value) : "";
  };
  return fmt::format(
      "N={}, population {}{}, offspring {}, {}{}{}{}generations {} and local search {}", run.n,
      scale.population, run.islands > 1 ? fmt::format(" on {} islands", run.islands) : "",
      scale.offspring.value_or(0), part(scale.tournament > 0, "tournament", scale.tournament),
      part(run.islands > 1, "migration interval", run.migration_interval),
      part(run.restart_after > 0, "restart after", run.restart_after),
      part(scale.max_evaluations.has_value(), "max evaluations", scale.max_evaluations.value_or(0)),
      scale.generations, scale.local_search);
}

std::string results_header(ResultsColumns columns) {
  return fmt::format(
      "mutation_prob,mutationType,crossover_prob,mode,cuts,elitism,final_best_fitness,generations,"
      "solved,n,seed,evaluations,replicate,population,offspring,tournament,local_search,"
      "max_generations{}{}{}\n",
      columns.version >= 2 ? ",best_conflicts,selection,elites,islands" : "",
      columns.version >= 3 ? ",trials,max_evaluations,migration_interval,restart_after" : "",
      columns.has_progress ? ",progress" : "");
}

std::string results_row(const RunRecord& record, ResultsColumns columns) {
  const RunSettings& run = record.settings;
  std::string row = fmt::format(
      "{},{},{},{},{},{},{},{},{},{},{},{},{}", operator_columns(run.operators),
      decimal(record.best_fitness), record.generations, truth(record.solved), run.n, run.seed,
      record.evaluations, run.replicate, run.scale.population, run.scale.offspring.value_or(0),
      run.scale.tournament, run.scale.local_search, run.scale.generations);
  if (columns.version >= 2)
    row += fmt::format(",{},{},{}", record.best_conflicts, selection_columns(run.operators),
                       run.islands);
  if (columns.version >= 3)
    row += fmt::format(",{},{},{},{}", or_blank(record.trials), or_blank(run.scale.max_evaluations),
                       run.migration_interval, run.restart_after);
  if (columns.has_progress) row += ',' + progress_text(record.progress);
  return row + '\n';
}

ResultsColumns columns_of(const CsvReader& csv) {
  return {1 + (csv.has("islands") ? 1 : 0) + (csv.has("trials") ? 1 : 0), csv.has("progress")};
}

std::optional<RunRecord> next_result(CsvReader& csv) {
  // The last cell, `progress`, may be empty, so a row without it is still whole.
  return csv.next_row(csv.has("progress") ? 1 : 0) ? std::optional(read_record(csv)) : std::nullopt;
}

}  // namespace nqueens::sweeping
