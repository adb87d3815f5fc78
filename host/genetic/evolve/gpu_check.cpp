#include "host/genetic/evolve/gpu_check.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <vector>

#include "cuda/genetic/gpu_populations.hpp"
#include "host/genetic/evolve/cpu_populations.hpp"
#include "host/genetic/evolve/settings.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::genetic {
namespace {

/// A test board of side `n`, which runs the same kernels as real boards up to `largest_n`.
struct KernelFamily {
  int largest_n;
  int n;
  std::size_t gene_bytes;
};

constexpr std::array kFamilies{KernelFamily{64, 20, 1},   // A thread for each board.
                               KernelFamily{256, 70, 1},  // A block for each.
                               KernelFamily{3056, 70, 2},
                               KernelFamily{65'536, 3100, 2},  // Many blocks for each.
                               KernelFamily{kMaxEvolveSize, 600, 4}};

/// Runs one generation, measures it and copies a board as migration does. Returns the results, for
/// comparison.
auto results_of_one_generation(Populations& populations, bool rejects_clones) {
  populations.populate(0, {});
  populations.breed(1, {});
  const std::vector<std::uint64_t> trials = populations.trials();
  if (rejects_clones) populations.reject_clones({});
  populations.survive(1, {});
  const std::vector<PopulationStats> stats = populations.statistics();
  std::vector<Member> best(stats.size());
  for (Index island = 0; island < best.size(); ++island)
    best[island] = {island, stats[island].best_index};
  const Variety variety = populations.variety(best, {});
  // The copy is given a solution's score, so that there is one to list.
  const std::array worst{Member{0, stats[0].worst_index}};
  populations.write(worst, populations.read({best.data(), 1}), std::array{Conflicts{0}});
  return std::tuple(trials, stats, variety, populations.solutions(), populations.read(worst));
}

void check_family(int device, const KernelFamily& family, FitnessMethod fitness) {
  const std::vector rules{
      make_rules({.mutation = Mutation::bitwise, .crossover = Crossover::cutfill}, 1, 0),
      make_rules({.crossover = Crossover::pmx}, 2, 0),
      make_rules({.mutation = Mutation::conflict,
                  .crossover = Crossover::multi,
                  .cuts = 2,
                  .elitism = false},
                 3, 0),
      make_rules({.mutation = Mutation::inversion,
                  .crossover = Crossover::cycle,
                  .selection = Selection::roulette},
                 4, 0),
      make_rules({.mutation = Mutation::insertion,
                  .crossover = Crossover::uniform,
                  .selection = Selection::rank,
                  .elites = 1},
                 5, 0)};
  const auto check = [&](const Scale& scale, const std::vector<Rules>& islands, Board board) {
    Layout layout = make_layout(family.n, scale);
    board.rows = board.columns = family.n;
    const std::vector<Index> words = constraint_words(board);
    layout.constraints = constraints_of(board, words);
    const auto expected = results_of_one_generation(
        *make_cpu_populations(layout, islands, FitnessMethod::tally, 1), !words.empty());
    layout.min_gene_bytes = family.gene_bytes;
    if (results_of_one_generation(*cuda::make_gpu_populations(device, layout, islands, fitness),
                                  !words.empty()) != expected) {
      throw MachineError(
          "it evolved a test population differently from the CPU; check the card and its driver");
    }
  };
  check({.population = family.n < 100 ? 6U : 2U, .tournament = 2, .local_search = 8}, rules, {});
  check({.population = 2, .tournament = 2, .local_search = 8},
        {make_rules({.mutation = Mutation::conflict, .crossover = Crossover::order}, 7, 0)},
        {.fixed = {{1, 5}}, .blocked = {{0, 0}, {3, 1}, {3, 2}, {4, 7}}});
  // With a thread for each board, the default operators have a kernel of their own.
  if (&family == kFamilies.data()) check({.population = 6}, {make_rules({}, 6, 0)}, {});
}

}  // namespace

void check_against_cpu(int device, int n, FitnessMethod fitness) {
  check_family(device, *std::ranges::lower_bound(kFamilies, n, {}, &KernelFamily::largest_n),
               fitness);
}

void check_all_against_cpu(int device) {
  for (const KernelFamily& family : kFamilies) {
    check_family(device, family, FitnessMethod::tally);
    // Pairs have a kernel for each width of gene, which the smaller families cover.
    if (family.n < 1000) check_family(device, family, FitnessMethod::pairs);
  }
}

}  // namespace nqueens::genetic
