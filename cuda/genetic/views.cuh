// The non-owning views of a batch that kernels take. All pointers are to device memory.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

#include "host_device/genetic/population_stats.hpp"
#include "host_device/genetic/rules.hpp"

namespace nqueens::cuda {

using genetic::Conflicts;
using genetic::Index;

/// Consecutive genomes and their scores. Neighbouring threads read neighbouring genes of a large
/// genome, and one thread reads a whole small genome in 16-byte loads. Either way no fetched byte
/// is wasted, even when parents are drawn at random.
struct Individuals {
  std::byte* genomes;
  Conflicts* conflicts;
  std::size_t genome_bytes;

  template <class Gene>
  [[nodiscard]] NQUEENS_HOST_DEVICE Gene* genome(std::size_t individual) const {
    return reinterpret_cast<Gene*>(genomes + (individual * genome_bytes));
  }
};

/// `population` and `rules` are ordered by island, and the others by position in
/// `active`. While breeding, `stats` is valid only if an island selects by roulette.
struct PopulationsView {
  Individuals population;
  Individuals children;
  const genetic::Rules* rules;
  const Index* active;
  const genetic::PopulationStats* stats;
  std::uint64_t* trials;  ///< Of local search. Kernels add to it.
};

/// The range of individuals (for `pairs_kernel`, of queens) that one launch works on.
struct Slice {
  std::size_t begin;
  std::size_t end;
};

}  // namespace nqueens::cuda
