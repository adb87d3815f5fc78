// Statistics and copying of individuals on a GPU, using Thrust. Nothing here depends on the type of
// a gene.
#pragma once

#include <cstddef>
#include <cstdint>

#include "cuda/genetic/views.cuh"
#include "cuda/runtime/algorithms.cuh"
#include "cuda/runtime/stream.hpp"
#include "nqueens/detail/genetic/population_stats.hpp"
#include "nqueens/detail/genetic/populations.hpp"

namespace nqueens::cuda {

/// For each active island, `counts` children and the parents that they replace. Each island's lists
/// have room for the lesser of the population and the offspring.
struct Replacements {
  const Index* admitted;
  const Index* evicted;
  const Index* counts;
};

/// All pointers are to device memory. `count` is the number of active islands, or the length of the
/// list of individuals before it.
class BulkOperations {
 public:
  explicit BulkOperations(const detail::Layout& layout) : layout_(layout) {}

  /// Replaces each value with the sum of those before it.
  void prefix_sum(Stream& stream, std::uint64_t* values, std::size_t count);

  void replace_parents(Stream& stream, const PopulationsView& batch, std::size_t count,
                       const Replacements& replacements);

  void compute_stats(Stream& stream, const PopulationsView& batch, std::size_t count,
                     detail::PopulationStats* stats);

  [[nodiscard]] std::uint64_t count_differences(Stream& stream, const Individuals& population,
                                                const detail::Member* best, std::size_t count);

  /// Copy individuals between the population and `packed`, where they are consecutive.
  void gather(Stream& stream, const Individuals& population, const detail::Member* ids,
              std::size_t count, const Individuals& packed);
  void scatter(Stream& stream, const Individuals& packed, const detail::Member* ids,
               std::size_t count, const Individuals& population);

 private:
  detail::Layout layout_;
  Scratch scratch_;
};

}  // namespace nqueens::cuda
