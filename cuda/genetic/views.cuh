// What kernels see of a batch of demes. All pointers are to device memory.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

#include "nqueens/detail/genetic/rules.hpp"

namespace nqueens::cuda {

using detail::Conflicts;
using detail::Index;

/// Genomes end to end. Neighbouring threads take neighbouring genes of a large one, or whole small
/// ones in 16-byte loads, so either way no byte fetched is wasted, even for parents drawn at
/// random.
struct Individuals {
  std::byte* genomes;
  Conflicts* conflicts;
  std::size_t genome_bytes;

  template <class Gene>
  [[nodiscard]] NQUEENS_HOST_DEVICE Gene* genome(std::size_t individual) const {
    return reinterpret_cast<Gene*>(genomes + (individual * genome_bytes));
  }
};

/// The population is stored by deme, and the children by position in `active`.
struct PopulationsView {
  Individuals population;
  Individuals children;
  const detail::Rules* rules;
  const Index* active;
};

/// The individuals that one launch works on.
struct Slice {
  std::size_t begin;
  std::size_t end;
};

}  // namespace nqueens::cuda
