// The genetic algorithm's settings, in the form that host and device code share.
//
// Populations are evolved together in a batch, and each population of a batch is called an island.
// A batch holds either the islands of one run, or those of several runs of a sweep.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "host_device/genetic/constraints.hpp"
#include "host_device/macros.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::genetic {

using Conflicts = std::uint64_t;

/// Whether two queens of a board can share a column. A run's own boards are permutations, so
/// scoring them skips that comparison.
enum class Columns : std::uint8_t { distinct, may_repeat };

/// Genomes are stored consecutively, each padded with zeros to a multiple of this many bytes.
inline constexpr std::size_t kGenomeAlignment = 16;

/// The sizes and settings that all the islands of a batch share.
struct Layout {
  Index genes = 0;       ///< N.
  Index population = 0;  ///< On each island.
  Index offspring = 0;   ///< Children per generation, on each island.
  Index tournament = 0;
  std::uint64_t local_search = 0;  ///< The maximum trials per child.
  /// Entry b is (1 - 1/N)^(2^b): the chance that bitwise mutation skips 2^b consecutive genes.
  std::array<double, 20> skip_chance{};
  int skip_powers = 0;  ///< The entries with 2^b at most N.
  /// Set by a GPU's self-test, to run the kernels for wide genes on small boards.
  std::size_t min_gene_bytes = 1;
  Constraints constraints{};

  /// The rows that have no fixed queen.
  [[nodiscard]] constexpr Index free_rows() const { return genes - constraints.fixed; }

  [[nodiscard]] constexpr std::size_t gene_bytes() const {
    if (genes > 0x10000 || min_gene_bytes == 4) return 4;
    return genes > 0x100 ? 2 : min_gene_bytes;
  }

  [[nodiscard]] constexpr std::size_t genome_bytes() const {
    return ((genes * gene_bytes()) + kGenomeAlignment - 1) / kGenomeAlignment * kGenomeAlignment;
  }

  /// The distance from one genome to the next, in genes.
  [[nodiscard]] constexpr std::size_t stride() const { return genome_bytes() / gene_bytes(); }
};

/// One island's own settings. Each chance is a probability scaled by 2^32.
struct Rules {
  std::uint64_t seed = 0;
  std::uint64_t mutation_chance = 0;
  std::uint64_t crossover_chance = 0;
  Index island = 0;  ///< Its number within its run, not its batch. It selects the random streams.
  Index cuts = 1;
  Mutation mutation = Mutation::swap;
  Crossover crossover = Crossover::pmx;
  Selection selection = Selection::tournament;
  bool elitism = true;
  std::optional<Index> elites{};  ///< Implies `elitism`.
};

}  // namespace nqueens::genetic
