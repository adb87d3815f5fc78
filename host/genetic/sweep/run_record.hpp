// One run of a sweep, and its row in ga_experiment_results.csv.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "host/io/csv_table.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::sweeping {

/// All that decides a run, and so all that `evolve` needs to replay it.
struct RunSettings {
  Operators operators;
  int n = 0;
  Scale scale;  ///< With its offspring set.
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

inline constexpr std::string_view kResultsKeyColumn = "mutation_prob";
inline constexpr std::string_view kResultsHeader =
    "mutation_prob,mutationType,crossover_prob,mode,cuts,elitism,final_best_fitness,generations,"
    "solved,n,seed,evaluations,replicate,population,offspring,tournament,local_search,max_"
    "generations\n";

[[nodiscard]] std::string results_row(const RunRecord& record);

/// Needs only the first eight columns. Without the rest, `n` is 0 and a fitness of 1 is a solution.
[[nodiscard]] std::vector<RunRecord> read_results(const CsvTable& table);

/// What a whole sweep holds fixed, in words.
[[nodiscard]] std::string describe_scale(const RunSettings& run);

/// The same text for two runs exactly when they are of one cell.
[[nodiscard]] std::string cell_name(const Operators& operators);

}  // namespace nqueens::sweeping
