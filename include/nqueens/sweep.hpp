// Parameter sweeps: a grid of genetic algorithm runs, saved as CSV, summarised and plotted.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "nqueens/evolve.hpp"
#include "nqueens/interval.hpp"
#include "nqueens/run.hpp"

namespace nqueens {

/// The values to try. Each combination is one cell of the grid, except that `cuts` varies only for
/// `Crossover::multi`. The default grid has 120 cells.
struct SweepAxes {
  std::vector<Mutation> mutations{Mutation::swap, Mutation::bitwise};
  std::vector<double> mutation_probabilities{0.2, 0.5, 1.0};
  std::vector<double> crossover_probabilities{0.5, 1.0};
  std::vector<Crossover> crossovers{Crossover::cutfill, Crossover::pmx, Crossover::multi};
  std::vector<int> cuts{1, 2, 3};
  std::vector<bool> elitism{true, false};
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
};

/// An unsolved run ranks after every solved run. A median that falls on one is infinite.
struct RunStatistics {
  std::uint64_t runs = 0;
  std::uint64_t solved = 0;
  Interval success_rate{};
  Interval median_generations{};
  double median_evaluations = 0;
};

struct CellStatistics {
  Operators operators{};
  RunStatistics statistics{};
};

struct SweepResult {
  std::filesystem::path csv{};
  bool complete = false;
  std::uint64_t runs_resumed = 0;
  std::uint64_t runs_done = 0;  ///< Includes `runs_resumed`.
  std::uint64_t runs_total = 0;
  RunStatistics overall{};
  std::vector<CellStatistics> cells{};  ///< Most often solved first; then fewest generations.
  Backend backend = Backend::cpu;
  double seconds = 0;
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

}  // namespace nqueens
