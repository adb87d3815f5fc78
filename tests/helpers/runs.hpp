// Helpers for comparing runs of the genetic algorithm.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "host/genetic/generation_log.hpp"
#include "nqueens/detail/genetic/operators.hpp"
#include "nqueens/evolve.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens::testing {

/// Runs `evolve`, and returns as text all that the seed should determine: the log and the result.
inline std::string history(int n, EvolveOptions options) {
  std::string text;
  options.on_generation = [&](const Generation& generation) { text += log_row(generation); };
  const EvolveResult result = evolve(n, options);
  return fmt::format("{}{} {:a} {} {}", text, result.generation, result.mean_fitness,
                     result.evaluations, fmt::join(result.best, ","));
}

/// Each crossover with each mutation. The selections and the ways to survive take turns.
inline std::vector<Operators> every_operator() {
  const std::vector<Selection> selections = detail::all_operators<Selection>();
  std::vector<Operators> all;
  for (const Crossover crossover : detail::all_operators<Crossover>()) {
    for (const Mutation mutation : detail::all_operators<Mutation>()) {
      const std::size_t survival = all.size() / selections.size() % 3;
      all.push_back({mutation, 0.6, crossover, 3, 0.8, survival > 0,
                     selections[all.size() % selections.size()],
                     survival == 2 ? std::optional(1) : std::nullopt});
    }
  }
  return all;
}

/// Those of a sweep that has every combination of operators and ways to survive.
inline SweepAxes every_combination() {
  return {.mutations = detail::all_operators<Mutation>(),
          .mutation_probabilities = {0.7},
          .crossover_probabilities = {0.9},
          .crossovers = detail::all_operators<Crossover>(),
          .cuts = {3},
          .elites = {1},
          .selections = detail::all_operators<Selection>()};
}

}  // namespace nqueens::testing
