// The genetic algorithm. A board is a permutation, its conflicts are the pairs of queens that
// attack each other, and its fitness is 1 / (1 + conflicts).
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "nqueens/board.hpp"
#include "nqueens/run.hpp"

namespace nqueens {

inline constexpr int kMaxEvolveSize = 1'000'000;

/// The most numbers that a run's `start`, or its solutions, may hold: N for each board.
inline constexpr std::uint64_t kMaxListedGenes = 250'000'000;

/// As a limit, this means 1,000 N generations with no new solution. With `keep_going`, or in a
/// sweep, it means 1,000 in all. With `max_evaluations` it means no limit.
inline constexpr std::uint64_t kDefaultGenerations = ~std::uint64_t{0};

enum class Crossover : std::uint8_t { cutfill, pmx, multi, order, cycle, uniform };
enum class Mutation : std::uint8_t { swap, bitwise, inversion, scramble, insertion, conflict };
enum class Selection : std::uint8_t { tournament, roulette, rank };
enum class FitnessMethod : std::uint8_t { automatic, pairs, tally };

[[nodiscard]] std::string_view to_string(Crossover crossover);
[[nodiscard]] std::string_view to_string(Mutation mutation);
[[nodiscard]] std::string_view to_string(Selection selection);
[[nodiscard]] std::string_view to_string(FitnessMethod method);

/// How parents are chosen, children are made, and survivors are picked.
struct Operators {
  Mutation mutation = Mutation::swap;
  double mutation_probability = 0.5;  ///< For each child.
  Crossover crossover = Crossover::pmx;
  int cuts = 1;                      ///< For `Crossover::multi`.
  double crossover_probability = 1;  ///< For each pair of parents.
  bool elitism = true;
  Selection selection = Selection::tournament;
  /// If set, exactly this many parents survive, the best ones, and the best children fill the rest.
  std::optional<std::uint64_t> elites{};

  friend bool operator==(const Operators&, const Operators&) = default;
};

/// How much work a run does.
struct Scale {
  std::uint64_t population = 100;            ///< On each island.
  std::optional<std::uint64_t> offspring{};  ///< Per generation. Default: `population` - elites.
  std::uint64_t tournament = 5;              ///< For `Selection::tournament`.
  std::uint64_t generations = kDefaultGenerations;  ///< The most, after the random start.
  std::uint64_t local_search = 0;                   ///< The maximum swap trials on each child.
  /// A budget for all the islands, in `charged_evaluations`. A run ends with the last generation
  /// that fits it.
  std::optional<std::uint64_t> max_evaluations{};

  friend bool operator==(const Scale&, const Scale&) = default;
};

/// The population, over all islands, at the end of one generation.
struct Generation {
  std::uint64_t number = 0;  ///< 0 is the random start.
  std::uint64_t best_conflicts = 0;
  std::uint64_t worst_conflicts = 0;
  double mean_fitness = 0;
  double diversity = 0;  ///< The fraction of genes that differ from their island's best board.
  /// Shannon's entropy of a gene, in bits: the mean over the positions and the islands. It is taken
  /// from at most 1,024 boards of each island.
  double entropy = 0;
  std::uint64_t distinct_boards = 0;  ///< Counted on each island, and added up.
};

/// The same N and options give exactly the same run. `fitness` and `resources` change only its
/// speed, and the time limit only where it stops.
struct EvolveOptions {
  Scale scale{};
  Operators operators{};
  std::uint64_t seed = 42;
  std::uint64_t islands = 1;
  std::uint64_t migration_interval = 20;  ///< In generations.
  bool keep_going = false;                ///< Run every generation, even after a solution.
  FitnessMethod fitness = FitnessMethod::automatic;
  std::optional<double> time_limit_seconds{};
  std::function<void(const Generation&)> on_generation{};  ///< Called on the calling thread.
  Resources resources{};
  Control control{};  ///< Progress is in generations, or in any `solutions`.
  /// If not empty, the run resumes from this file, and is saved to it: at the start, now and then,
  /// and at the end. A stop waits for that last save. Only the limits in `scale` may have changed.
  std::filesystem::path checkpoint{};
  /// The least time between saves. It is stretched so that saving takes under 5% of a run.
  double checkpoint_interval_seconds = 60;
  /// An island starts afresh after this many generations with no improvement; 0 means never. That
  /// is the default for one solution of an empty board. For anything else it is twice the free
  /// rows, and at least 16.
  std::optional<std::uint64_t> restart_after{};
  /// Collect this many different solutions. Each leaves the population when it is found.
  std::optional<std::uint64_t> solutions{};
  /// Permutations, N columns each, to be dealt to the islands in place of random boards.
  std::vector<std::uint32_t> start{};
  /// Whether a child may survive if its island has that board already. By default it may only when
  /// the run is for one solution of an empty board. Without elitism, or with elites, it always may.
  std::optional<bool> clones{};
};

enum class EvolveOutcome : std::uint8_t {
  solved,       ///< It found a solution, or as many as were asked for.
  impossible,   ///< There is none: N is 2 or 3, or a short search has proved it.
  generations,  ///< The limit on generations was reached.
  stopped,      ///< By the time limit or the stop token.
  evaluations,  ///< The next generation would not fit the budget.
};

struct EvolveResult {
  EvolveOutcome outcome = EvolveOutcome::stopped;
  std::uint64_t generation = 0;  ///< The last completed generation.
  /// The best board of any generation, as the column of each row's queen. It has been scored again
  /// by independent code. Empty only if the run was stopped before the random start was complete.
  std::vector<std::uint32_t> best{};
  std::uint64_t best_conflicts = 0;
  double mean_fitness = 0;        ///< Of the last generation.
  std::uint64_t evaluations = 0;  ///< The boards scored.
  Backend backend = Backend::cpu;
  double seconds = 0;
  std::optional<std::uint64_t> resumed_generation{};  ///< The generation it resumed from.
  /// The generation that the checkpoint holds at the end. It is behind `generation` if the last
  /// save failed.
  std::optional<std::uint64_t> saved_generation{};
  std::uint64_t trials = 0;  ///< Of local search.
  /// With `EvolveOptions::solutions`: those found, in order, as N columns each.
  std::vector<std::uint32_t> solutions{};
};

/// A trial rescores two of the N queens, so it is charged as 2/N of an evaluation.
[[nodiscard]] constexpr double charged_evaluations(std::uint64_t evaluations, std::uint64_t trials,
                                                   int n) {
  return static_cast<double>(evaluations) + (trials == 0 ? 0 : 2 * static_cast<double>(trials) / n);
}

[[nodiscard]] constexpr double fitness_of(std::uint64_t conflicts) {
  return 1 / (1 + static_cast<double>(conflicts));
}

/// Throws `InputError` or `MachineError`.
[[nodiscard]] EvolveResult evolve(int n, const EvolveOptions& options = {});

/// The same for N queens on a square board with fixed queens or blocked squares. A queen on a
/// blocked square is one conflict.
[[nodiscard]] EvolveResult evolve(const Board& board, const EvolveOptions& options = {});

/// What a checkpoint holds, apart from its boards: `so_far` has no `best` or `solutions`.
struct SavedRun {
  Board board{};
  EvolveOptions options{};  ///< Give these to `evolve` to resume it.
  EvolveResult so_far{};
  std::uint64_t solutions_found = 0;
};

/// It reads only the start of the file. Throws `InputError`.
[[nodiscard]] SavedRun read_checkpoint(const std::filesystem::path& path);

}  // namespace nqueens
