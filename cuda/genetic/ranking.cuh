// Survival and statistics, by Thrust. Nothing here depends on the type of a gene.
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

/// Pointers are to device memory, and counts are of the demes in `PopulationsView::active`.
class Ranking {
 public:
  /// Bytes for each child and each parent: a key and a number, and the sort's copy of both.
  static constexpr double kBytesPerCandidate = 2.1 * (sizeof(std::uint64_t) + sizeof(Index));

  Ranking(const detail::Layout& layout, std::size_t demes);

  void survive(Stream& stream, const PopulationsView& demes, std::size_t count, Index generation);

  void take_census(Stream& stream, const PopulationsView& demes, std::size_t count,
                   detail::PopulationStats* census);

  [[nodiscard]] std::uint64_t count_differences(Stream& stream, const Individuals& population,
                                                const detail::Member* leaders, std::size_t count);

  /// Copies whole genomes between the population and `packed`, where they lie end to end.
  void gather(Stream& stream, const Individuals& population, const detail::Member* members,
              std::size_t count, const Individuals& packed);
  void scatter(Stream& stream, const Individuals& packed, const detail::Member* members,
               std::size_t count, const Individuals& population);

 private:
  detail::Layout layout_;
  DeviceBuffer<std::uint64_t> keys_;
  DeviceBuffer<Index> order_;
  Scratch scratch_;
};

}  // namespace nqueens::cuda
