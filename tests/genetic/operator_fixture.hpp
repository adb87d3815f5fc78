// What the tests of single operators share.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <numeric>
#include <random>
#include <vector>

#include "host/genetic/evolve/settings.hpp"
#include "host_device/genetic/breeder.hpp"

namespace nqueens::genetic {

using Genes = std::vector<std::uint32_t>;
using HostRandom = Random<HostPhilox>;

inline Genes identity(Index size) {
  Genes genes(size);
  std::iota(genes.begin(), genes.end(), 0);
  return genes;
}

inline bool is_permutation(Genes genes) {
  std::ranges::sort(genes);
  return genes == identity(static_cast<Index>(genes.size()));
}

template <class Gene>
Conflicts plain_conflicts(const std::vector<Gene>& genes) {
  Conflicts conflicts = 0;
  for (long a = 0; a < std::ssize(genes); ++a) {
    for (long b = 0; b < a; ++b)
      conflicts += std::abs(long{genes[a]} - long{genes[b]}) == a - b ? 1 : 0;
  }
  return conflicts;
}

class Operator : public ::testing::Test {
 protected:
  Genes shuffled(Index size) {
    Genes genes = identity(size);
    std::ranges::shuffle(genes, random);
    return genes;
  }

  /// Fills the scratch cells with junk first, since an operator must not rely on their contents.
  template <class Cross>
  Genes child_of(const Genes& first, const Genes& second, Cross cross) {
    std::ranges::generate(cells, [this] { return static_cast<Index>(random()); });
    Genes child(first.size());
    cross(CrossoverGenomes<std::uint32_t>{first.data(), second.data(), child.data(),
                                          static_cast<Index>(child.size())});
    return child;
  }

  static HostRandom stream(Index individual) {
    return {0, first_counter({}, 0, individual, Purpose::mutation)};
  }

  std::mt19937 random{1};
  Genes cells = Genes(std::size_t{kCellsPerGene} * 300);
  SerialTeam<Index> team{cells.data()};
};

}  // namespace nqueens::genetic
