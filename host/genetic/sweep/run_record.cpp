#include "host/genetic/sweep/run_record.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/io/values.hpp"

namespace nqueens::sweeping {
namespace {

/// Writes 1.0 instead of 1, so that a CSV reader treats the whole column as decimals.
std::string decimal(double value) {
  return value == 0 || value == 1 ? fmt::format("{:.1f}", value) : fmt::format("{}", value);
}

const char* truth(bool value) { return value ? "True" : "False"; }

Operators read_operators(const CsvTable::Row& row) {
  const Crossover crossover = row.get("mode", parse_crossover);
  const std::uint64_t cuts = crossover == Crossover::multi ? row.count("cuts") : 1;
  return {.mutation = row.get("mutationType", parse_mutation),
          .mutation_probability = row.get("mutation_prob", parse_share),
          .crossover = crossover,
          .cuts = static_cast<int>(std::min<std::uint64_t>(cuts, kMaxEvolveSize)),
          .crossover_probability = row.get("crossover_prob", parse_share),
          .elitism = row.get("elitism", parse_switch)};
}

RunRecord read_record(const CsvTable::Row& row) {
  const auto count_or_zero = [&](std::string_view column) {
    return row.has(column) ? row.count(column) : 0;
  };
  const double best_fitness = row.get("final_best_fitness", parse_share);
  return {.settings = {.operators = read_operators(row),
                       .n = static_cast<int>(
                           std::min<std::uint64_t>(count_or_zero("n"), kMaxEvolveSize)),
                       .scale = {.population = count_or_zero("population"),
                                 .offspring = count_or_zero("offspring"),
                                 .tournament = count_or_zero("tournament"),
                                 .generations = count_or_zero("max_generations"),
                                 .local_search = count_or_zero("local_search")},
                       .seed = count_or_zero("seed"),
                       .replicate = count_or_zero("replicate")},
          .solved = row.has("solved") ? row.get("solved", parse_switch) : best_fitness == 1,
          .generations = row.count("generations"),
          .best_fitness = best_fitness,
          .evaluations = count_or_zero("evaluations")};
}

}  // namespace

std::string cell_name(const Operators& operators) {
  return fmt::format("{},{},{},{},{},{}", decimal(operators.mutation_probability),
                     to_string(operators.mutation), decimal(operators.crossover_probability),
                     to_string(operators.crossover), operators.cuts, truth(operators.elitism));
}

std::string describe_scale(const RunSettings& run) {
  return fmt::format(
      "N={}, population {}, offspring {}, tournament {}, generations {} and local search {}", run.n,
      run.scale.population, run.scale.offspring.value_or(0), run.scale.tournament,
      run.scale.generations, run.scale.local_search);
}

std::string results_row(const RunRecord& record) {
  const RunSettings& run = record.settings;
  return fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{}\n", cell_name(run.operators),
                     decimal(record.best_fitness), record.generations, truth(record.solved), run.n,
                     run.seed, record.evaluations, run.replicate, run.scale.population,
                     run.scale.offspring.value_or(0), run.scale.tournament, run.scale.local_search,
                     run.scale.generations);
}

std::vector<RunRecord> read_results(const CsvTable& table) { return table.read_rows(read_record); }

}  // namespace nqueens::sweeping
