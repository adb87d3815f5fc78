// Helpers for comparing runs of the genetic algorithm.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <vector>

#include "host/genetic/generation_log.hpp"
#include "host_device/genetic/operators.hpp"
#include "nqueens/evolution.hpp"
#include "nqueens/evolve.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens::testing {

/// All that the seed should determine, as text: the log, and the result of `run(options)`.
template <class Run>
std::string history_of(EvolveOptions options, Run run) {
  std::string text;
  options.on_generation = [&](const Generation& generation) { text += log_row(generation); };
  const EvolveResult result = run(options);
  return fmt::format("{}{} {:a} {} {} {} {}", text, result.generation, result.mean_fitness,
                     result.evaluations, result.trials, fmt::join(result.best, ","),
                     fmt::join(result.solutions, ","));
}

/// `board` is N, or a `Board`.
inline std::string history(const auto& board, const EvolveOptions& options) {
  return history_of(options, [&](const EvolveOptions& logged) { return evolve(board, logged); });
}

/// The same from an `Evolution`, whose population is read and put back every other generation.
inline std::string stepped_history(int n, const EvolveOptions& options) {
  return history_of(options, [n](const EvolveOptions& logged) {
    Evolution evolution(n, logged);
    const auto side = static_cast<std::size_t>(n);
    for (std::uint64_t done = 0; done < logged.scale.generations; done += 2) {
      const std::vector<std::uint32_t> boards = evolution.population();
      evolution.set_population({boards.data(), boards.size() / side, side});
      evolution.step(std::min<std::uint64_t>(2, logged.scale.generations - done));
    }
    return evolution.result();
  });
}

/// Each crossover with each mutation. The selections and the ways to survive take turns.
inline std::vector<Operators> every_operator() {
  const std::vector<Selection> selections = genetic::all_operators<Selection>();
  std::vector<Operators> all;
  for (const Crossover crossover : genetic::all_operators<Crossover>()) {
    for (const Mutation mutation : genetic::all_operators<Mutation>()) {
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
  return {.mutations = genetic::all_operators<Mutation>(),
          .mutation_probabilities = {0.7},
          .crossover_probabilities = {0.9},
          .crossovers = genetic::all_operators<Crossover>(),
          .cuts = {3},
          .elites = {1},
          .selections = genetic::all_operators<Selection>()};
}

}  // namespace nqueens::testing
