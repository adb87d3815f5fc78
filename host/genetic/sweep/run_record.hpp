// One run of a sweep, and its row in ga_experiment_results.csv.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "host/io/csv_reader.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::sweeping {

/// Everything that determines a run, so `evolve` can replay it from these.
struct RunSettings {
  Operators operators;
  int n = 0;
  Scale scale;  ///< `offspring` always has a value, and `tournament` is 0 if it is unused.
  std::uint64_t seed = 0;
  std::uint64_t replicate = 0;  ///< From 1.
  std::uint64_t islands = 1;
  std::uint64_t migration_interval = EvolveOptions().migration_interval;
  std::uint64_t restart_after = 0;
};

/// A generation whose best board had fewer conflicts than any before it.
struct Improvement {
  std::uint64_t generation = 0;
  std::uint64_t conflicts = 0;
};

struct RunRecord {
  RunSettings settings;
  bool solved = false;
  std::uint64_t generations = 0;
  double best_fitness = 0;
  std::uint64_t evaluations = 0;
  std::uint64_t best_conflicts = 0;
  std::vector<Improvement> progress{};      ///< From generation 0, or empty if it was not recorded.
  std::optional<std::uint64_t> trials = 0;  ///< Version 2 of the file did not record them.

  /// Its `charged_evaluations`. Trials that were not recorded are estimated.
  [[nodiscard]] double cost() const;
};

/// The boards that a run has scored by the end of a generation, on all its islands, if none
/// restarts.
[[nodiscard]] std::uint64_t evaluations_by(const RunSettings& run, std::uint64_t generation);

/// The last generation that a run's limits allow, if it has no local search and no restarts.
[[nodiscard]] std::uint64_t last_allowed_generation(const RunSettings& run);

/// The settings that runs must share to be evolved in one batch.
using ScaleKey = std::array<std::uint64_t, 10>;
[[nodiscard]] ScaleKey scale_key(const RunSettings& run);

/// Two runs have the same key exactly when they are in one cell. The file is in this order.
using CellKey = std::pair<std::string, ScaleKey>;
[[nodiscard]] CellKey cell_key(const RunSettings& run);

/// Describes a run's `ScaleKey`, for messages.
[[nodiscard]] std::string describe_scale(const RunSettings& run);

/// A form of the file. Each version has the columns of the one before, and then more.
struct ResultsColumns {
  int version = 3;
  bool has_progress = false;  ///< It is the last column.
};

/// The column by which a CSV file is recognised as a sweep's results.
inline constexpr std::string_view kResultsKeyColumn = "mutation_prob";

[[nodiscard]] std::string results_header(ResultsColumns columns);
[[nodiscard]] std::string results_row(const RunRecord& record, ResultsColumns columns = {});
[[nodiscard]] ResultsColumns columns_of(const CsvReader& csv);

/// Needs only the first eight columns. Without the rest, `n` is 0 and a run counts as solved if its
/// fitness is 1.
[[nodiscard]] std::optional<RunRecord> next_result(CsvReader& csv);

}  // namespace nqueens::sweeping
