// Parameter sweeps: a grid of genetic algorithm runs, saved as CSV, summarised and plotted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "nqueens/evolve.hpp"
#include "nqueens/interval.hpp"
#include "nqueens/run.hpp"

namespace nqueens {

/// The values to try. Each combination is one cell of the grid, except that `cuts` varies only for
/// `Crossover::multi`, `tournaments` only for `Selection::tournament`, and `migration_intervals`
/// only for several islands. The default grid has 120 cells.
struct SweepAxes {
  std::vector<Mutation> mutations{Mutation::swap, Mutation::bitwise};
  std::vector<double> mutation_probabilities{0.2, 0.5, 1.0};
  std::vector<double> crossover_probabilities{0.5, 1.0};
  std::vector<Crossover> crossovers{Crossover::cutfill, Crossover::pmx, Crossover::multi};
  std::vector<int> cuts{1, 2, 3};
  std::vector<bool> elitism{true, false};  ///< May be empty if `elites` is not.
  std::vector<std::uint64_t> elites{};     ///< Extra values on the same axis as `elitism`.
  std::vector<Selection> selections{Selection::tournament};
  std::vector<std::uint64_t> islands{1};
  // Any of these that is not empty takes the place of `sweep`'s N, or of its value in `scale`.
  std::vector<int> sizes{};
  std::vector<std::uint64_t> populations{};
  std::vector<std::uint64_t> offspring{};
  std::vector<std::uint64_t> tournaments{};
  std::vector<std::uint64_t> local_searches{};
  std::vector<std::uint64_t> migration_intervals{EvolveOptions().migration_interval};
  std::vector<std::uint64_t> restarts_after{0};  ///< 0 means never.
};

struct SweepOptions {
  /// Where ga_experiment_results.csv is written. Runs already in that file are not repeated.
  std::filesystem::path directory = "sweep";
  SweepAxes axes{};
  Scale scale{};
  std::uint64_t replicates = 10;
  std::uint64_t seed = 42;  ///< A run's seed is derived from this, its cell and its replicate.
  FitnessMethod fitness = FitnessMethod::automatic;
  std::optional<double> time_limit_seconds{};
  Resources resources{};
  Control control{};  ///< Progress is counted in runs.
  /// Also record each run's improvements, for the convergence figure. Runs that are in the file
  /// without them are repeated.
  bool log = false;
};

/// Evaluations here are `charged_evaluations`. An unsolved run ranks after every solved run. A
/// median that falls on one is infinite.
struct RunStatistics {
  std::uint64_t runs = 0;
  std::uint64_t solved = 0;
  Interval success_rate{};
  Interval median_generations{};
  double median_evaluations = 0;
  /// The expected running time: the evaluations of all the runs, failed ones too, over the number
  /// solved. It is the mean cost of a solution if each failure is followed by a restart.
  Interval expected_evaluations{};
};

struct CellStatistics {
  Operators operators{};
  RunStatistics statistics{};
  int n = 0;
  Scale scale{};
  std::uint64_t islands = 1;
  std::uint64_t migration_interval = 0;
  std::uint64_t restart_after = 0;
};

/// Compares the evaluations to a solution of two cells of one N. A run counts as failed if it took
/// more than the smaller of the two cells' budgets.
struct CellComparison {
  std::size_t first = 0;  ///< Indices into `SweepResult::cells`, the lower first.
  std::size_t second = 0;
  double p_value = 1;           ///< Of the two-sided Mann-Whitney U test.
  double adjusted_p_value = 1;  ///< By Holm's method, over all the sweep's comparisons.
  /// Vargha and Delaney's A12: the chance that a run of `first` is the faster. A tie counts half.
  double effect_size = 0.5;
};

struct SweepResult {
  std::filesystem::path csv{};
  bool complete = false;
  std::uint64_t runs_resumed = 0;
  std::uint64_t runs_done = 0;  ///< Includes `runs_resumed`.
  std::uint64_t runs_total = 0;
  RunStatistics overall{};
  /// By N; then most often solved first; then fewest generations. If the cells differ in the size
  /// of a generation, their budgets differ too, and so they go by N and then by expected
  /// evaluations.
  std::vector<CellStatistics> cells{};
  Backend backend = Backend::cpu;
  double seconds = 0;
  /// For a complete sweep, unless there would be over 200,000. They are also in ga_comparisons.csv.
  std::vector<CellComparison> comparisons{};
};

/// Throws `InputError` or `MachineError`.
[[nodiscard]] SweepResult sweep(int n, const SweepOptions& options = {});

struct PlotResult {
  std::vector<std::filesystem::path> scripts{};
  std::vector<std::filesystem::path> pictures{};  ///< Empty if gnuplot is not installed.
};

/// Draws a sweep's CSV, or a run's log, into `directory`/plots. A path of "-" is stdin.
[[nodiscard]] PlotResult plot(const std::filesystem::path& csv,
                              const std::filesystem::path& directory, const Control& control = {});

/// Draws only the cells of a sweep that one of `settings` describes. Each is some parts of a label,
/// such as "pmx, pm=0.5".
[[nodiscard]] PlotResult plot(const std::filesystem::path& csv,
                              const std::filesystem::path& directory,
                              const std::vector<std::string>& settings, const Control& control);

}  // namespace nqueens
