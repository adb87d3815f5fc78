// The genetic algorithm's settings, in the form that host and device code share.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "nqueens/detail/host_device.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::detail {

/// Of a gene, an individual or a deme.
using Index = std::uint32_t;
using Conflicts = std::uint64_t;

/// Genomes lie end to end, each padded with zeros to whole vectors of this size.
inline constexpr std::size_t kGenomeAlignment = 16;

/// What all the demes of a batch have in common. A deme is an island, or a run of a sweep.
struct Layout {
  Index genes = 0;
  Index population = 0;
  Index offspring = 0;
  Index tournament = 0;
  std::uint64_t local_search = 0;
  /// Entry b: the chance that bitwise mutation passes over 2^b genes in a row.
  std::array<double, 20> spare_chance{};

  [[nodiscard]] constexpr std::size_t gene_bytes() const {
    if (genes <= 0x100) return 1;
    return genes <= 0x10000 ? 2 : 4;
  }

  [[nodiscard]] constexpr std::size_t genome_bytes() const {
    return ((genes * gene_bytes()) + kGenomeAlignment - 1) / kGenomeAlignment * kGenomeAlignment;
  }

  /// From one genome to the next, in genes.
  [[nodiscard]] constexpr std::size_t stride() const { return genome_bytes() / gene_bytes(); }
};

/// One deme's own settings. Chances are out of 2^32.
struct Rules {
  std::uint64_t seed = 0;
  std::uint64_t mutation_chance = 0;
  std::uint64_t crossover_chance = 0;
  Index island = 0;
  Index cuts = 1;
  Mutation mutation = Mutation::swap;
  Crossover crossover = Crossover::pmx;
  bool elitism = true;
};

}  // namespace nqueens::detail
