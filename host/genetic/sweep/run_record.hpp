// One run of a sweep, and its row in ga_experiment_results.csv.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "host/io/csv_table.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::sweeping {

/// Everything that determines a run, so `evolve` can replay it from these.
struct RunSettings {
  Operators operators;
  int n = 0;
  Scale scale;  ///< `offspring` always has a value.
  std::uint64_t seed = 0;
  std::uint64_t replicate = 0;  ///< From 1.
};

struct RunRecord {
  RunSettings settings;
  bool solved = false;
  std::uint64_t generations = 0;
  double best_fitness = 0;
  std::uint64_t evaluations = 0;
};

/// The column by which a CSV file is recognised as a sweep's results.
inline constexpr std::string_view kResultsKeyColumn = "mutation_prob";
inline constexpr std::string_view kResultsHeader =
    "mutation_prob,mutationType,crossover_prob,mode,cuts,elitism,final_best_fitness,generations,"
    "solved,n,seed,evaluations,replicate,population,offspring,tournament,local_search,max_"
    "generations\n";

[[nodiscard]] std::string results_row(const RunRecord& record);

/// Needs only the first eight columns. Without the rest, `n` is 0 and a run counts as solved if its
/// fitness is 1.
[[nodiscard]] std::vector<RunRecord> read_results(const CsvTable& table);

/// Describes the settings that a sweep holds fixed, for messages.
[[nodiscard]] std::string describe_scale(const RunSettings& run);

/// The first six columns of a row. Two runs have the same name exactly when they are in one cell.
[[nodiscard]] std::string cell_name(const Operators& operators);

}  // namespace nqueens::sweeping
