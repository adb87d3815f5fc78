// Helpers for comparing runs of the genetic algorithm.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "host/genetic/generation_log.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::testing {

/// Runs `evolve`, and returns as text all that the seed should determine: the log and the result.
inline std::string history(int n, EvolveOptions options) {
  std::string text;
  options.on_generation = [&](const Generation& generation) { text += log_row(generation); };
  const EvolveResult result = evolve(n, options);
  return fmt::format("{}{} {:a} {} {}", text, result.generation, result.mean_fitness,
                     result.evaluations, fmt::join(result.best, ","));
}

/// Each crossover with each mutation, with and without elitism.
inline std::vector<Operators> every_operator() {
  std::vector<Operators> all;
  for (const Crossover crossover : {Crossover::cutfill, Crossover::pmx, Crossover::multi}) {
    for (const Mutation mutation : {Mutation::swap, Mutation::bitwise}) {
      for (const bool elitism : {true, false})
        all.push_back({mutation, 0.6, crossover, 3, 0.8, elitism});
    }
  }
  return all;
}

}  // namespace nqueens::testing
