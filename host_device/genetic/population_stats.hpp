// Statistics of a population. They are merged with `+`, and the result does not depend on the
// order, so threads and GPUs all agree exactly.
#pragma once

#include <cstdint>

#include "host_device/genetic/rules.hpp"

namespace nqueens::genetic {

struct PopulationStats {
  Conflicts best = ~Conflicts{0};
  Conflicts worst = 0;
  Index best_index = ~Index{0};  ///< The lowest index wins a tie, here and in `worst_index`.
  Index worst_index = ~Index{0};
  // The sum of the fitnesses in fixed point, because a floating-point sum would depend on the
  // order. Each fitness is scaled by 2^62. Its upper and lower 32 bits are summed separately, so
  // that neither sum overflows.
  std::uint64_t fitness_high = 0;
  std::uint64_t fitness_low = 0;

  static constexpr std::uint64_t scaled_fitness(Conflicts conflicts) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(
        0x1p62 / static_cast<double>(static_cast<std::int64_t>(conflicts + 1))));
  }

  /// The statistics of one individual.
  static constexpr PopulationStats of(Index index, Conflicts conflicts) {
    const std::uint64_t fitness = scaled_fitness(conflicts);
    return {conflicts, conflicts, index, index, fitness >> 32, fitness & 0xFFFFFFFF};
  }

  [[nodiscard]] constexpr double total_fitness() const {
    return (static_cast<double>(fitness_high) * 0x1p-30) +
           (static_cast<double>(fitness_low) * 0x1p-62);
  }

  friend constexpr PopulationStats operator+(const PopulationStats& a, const PopulationStats& b) {
    const bool a_is_best = a.best != b.best ? a.best < b.best : a.best_index < b.best_index;
    const bool a_is_worst = a.worst != b.worst ? a.worst > b.worst : a.worst_index < b.worst_index;
    return {a_is_best ? a.best : b.best,
            a_is_worst ? a.worst : b.worst,
            a_is_best ? a.best_index : b.best_index,
            a_is_worst ? a.worst_index : b.worst_index,
            a.fitness_high + b.fitness_high,
            a.fitness_low + b.fitness_low};
  }

  friend bool operator==(const PopulationStats&, const PopulationStats&) = default;
};

}  // namespace nqueens::genetic
