// Plans a group of matings by tournament, one in each lane of a vector.
#pragma once

#include <array>

#include "host/genetic/evolve/philox_table.hpp"
#include "host_device/genetic/breeder.hpp"

namespace nqueens::genetic {

inline constexpr Index kMatingLanes = 32;
inline constexpr Index kMaxLaneEntrants = 16;
/// The most words that `plan_crossover` takes, unless one is rejected.
inline constexpr Index kCrossoverWords = 3;

/// A `Mating` in each lane.
struct Matings {
  using Lanes = std::array<Index, kMatingLanes>;

  Lanes first;
  Lanes second;
  Lanes crosses;
  Lanes begin;
  Lanes end;

  Mating operator[](Index lane) const {
    return {{first[lane], second[lane]}, crosses[lane] != 0, begin[lane], end[lane]};
  }

  void set(Index lane, const Mating& mating) {
    first[lane] = mating.parents.first;
    second[lane] = mating.parents.second;
    crosses[lane] = mating.crosses ? 1 : 0;
    begin[lane] = mating.begin;
    end[lane] = mating.end;
  }
};

/// N must be from 2 to 65,536. `words` has a row for each entrant, and `kCrossoverWords` more.
/// Returns nonzero in the few lanes that need a word drawn again, whose plans are wrong.
[[nodiscard]] Matings::Lanes plan_in_lanes(const Layout& layout, const Rules& rules,
                                           const Conflicts* scores, const PhiloxRow* words,
                                           Matings& matings);

}  // namespace nqueens::genetic
