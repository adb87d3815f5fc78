#include "host/genetic/evolve/gpu_check.hpp"

#include <vector>

#include "cuda/genetic/gpu_populations.hpp"
#include "host/genetic/evolve/cpu_populations.hpp"
#include "host/genetic/evolve/settings.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::genetic {
namespace {

std::vector<detail::PopulationStats> after_a_generation(detail::Populations& populations) {
  const auto never = [] { return false; };
  populations.populate(never);
  populations.breed(1, never);
  populations.survive(1);
  return populations.statistics();
}

}  // namespace

void check_against_cpu(int device) {
  const std::vector rules{
      make_rules({.mutation = Mutation::bitwise, .crossover = Crossover::cutfill}, 1, 0),
      make_rules({.crossover = Crossover::pmx}, 2, 0),
      make_rules({.crossover = Crossover::multi, .cuts = 2, .elitism = false}, 3, 0),
      make_rules({.mutation = Mutation::inversion,
                  .crossover = Crossover::cycle,
                  .selection = Selection::roulette},
                 4, 0),
      make_rules({.mutation = Mutation::insertion,
                  .crossover = Crossover::uniform,
                  .selection = Selection::rank,
                  .elites = 1},
                 5, 0)};
  const auto check = [device](const detail::Layout& layout,
                              const std::vector<detail::Rules>& islands, FitnessMethod fitness) {
    if (after_a_generation(*cuda::make_gpu_populations(device, layout, islands, fitness)) !=
        after_a_generation(*make_cpu_populations(layout, islands, fitness, 1))) {
      throw MachineError(
          "it evolved a test population differently from the CPU; check the card and its driver");
    }
  };
  // The default operators have a kernel of their own.
  check(make_layout(20, {.population = 6}), {make_rules({}, 6, 0)}, FitnessMethod::tally);
  // One size for each kind of team (a thread, a block, many blocks), covering both fitness methods.
  for (const auto& [n, fitness] : {std::pair{20, FitnessMethod::pairs},
                                   {70, FitnessMethod::tally},
                                   {3100, FitnessMethod::tally}}) {
    const detail::Layout layout =
        make_layout(n, {.population = n < 100 ? 6U : 2U, .tournament = 2, .local_search = 8});
    check(layout, rules, fitness);
  }
}

}  // namespace nqueens::genetic
