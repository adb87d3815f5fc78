// Survivor selection, statistics and copying of individuals on a GPU, using Thrust. Nothing here
// depends on the type of a gene.
#pragma once

#include <cstddef>
#include <cstdint>

#include "cuda/genetic/views.cuh"
#include "cuda/runtime/algorithms.cuh"
#include "cuda/runtime/buffer.hpp"
#include "cuda/runtime/stream.hpp"
#include "nqueens/detail/genetic/population_stats.hpp"
#include "nqueens/detail/genetic/populations.hpp"

namespace nqueens::cuda {

/// All pointers are to device memory. `count` is the number of active islands, or the length of the
/// list of individuals before it.
class Ranking {
 public:
  /// Bytes for each child and each parent: a key and an index, and the sort's copy of both.
  static constexpr double kBytesPerCandidate = 2.1 * (sizeof(std::uint64_t) + sizeof(Index));

  Ranking(const detail::Layout& layout, std::size_t islands);

  void survive(Stream& stream, const PopulationsView& batch, std::size_t count, Index generation);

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
  DeviceBuffer<std::uint64_t> keys_;
  DeviceBuffer<Index> order_;
  Scratch scratch_;
};

}  // namespace nqueens::cuda
