// The genetic algorithm's random streams. Each is a function of the seed, island, generation,
// individual and purpose, so no state passes between threads, and a run is the same however its
// work is divided. The counter is:
//
//   { blocks drawn so far, individual, generation, purpose * 2^24 + island }
#pragma once

#include <cstdint>

#include "host_device/genetic/rules.hpp"
#include "host_device/random.hpp"

namespace nqueens::genetic {

/// Gives each step a stream of its own. Add new values at the end, or every seed's run changes.
enum class Purpose : std::uint8_t { start, mating, crossover, mutation, local_search };

inline constexpr Index kMaxIslands = 1U << 24;

constexpr PhiloxBlock first_counter(const Rules& rules, Index generation, Index individual,
                                    Purpose purpose) {
  return {0, individual, generation, rules.island + (static_cast<Index>(purpose) * kMaxIslands)};
}

}  // namespace nqueens::genetic
