// The kernels that make and score individuals. `Worker` is `ThreadPerBoard` or `BlockPerBoard`,
// from workers.cuh. Each kernel has a grid-stride loop over its slice, so any grid size works.
#pragma once

#include <cuda_runtime.h>
#include <curand_kernel.h>

#include <cstddef>
#include <cstdint>

#include "cuda/genetic/views.cuh"
#include "cuda/genetic/workers.cuh"
#include "nqueens/detail/genetic/breeder.hpp"
#include "nqueens/detail/genetic/diagonals.hpp"

namespace nqueens::cuda {

struct CurandPhilox {
  __device__ static detail::PhiloxBlock generate(detail::PhiloxBlock counter, std::uint64_t seed) {
    const uint4 words =
        curand_Philox4x32_10({counter[0], counter[1], counter[2], counter[3]},
                             {static_cast<unsigned>(seed), static_cast<unsigned>(seed >> 32)});
    return {words.x, words.y, words.z, words.w};
  }
};

using Breeder = detail::Breeder<CurandPhilox>;

/// How many genomes a worker holds at once: a child and its two parents, or a single board.
inline constexpr unsigned kGenomesToBreed = 3;
inline constexpr unsigned kGenomesToScore = 1;

/// Makes the random boards of generation 0.
template <class Worker>
__global__ void __launch_bounds__(Worker::kMaxThreads, 1)
    shuffle_kernel(const __grid_constant__ detail::Layout layout, PopulationsView batch,
                   Slice slice) {
  const Worker worker(layout, kGenomesToScore);
  for (std::size_t i = slice.begin + Worker::first(); i < slice.end; i += Worker::step()) {
    auto* genome = batch.population.genome<typename Worker::Gene>(i);
    const auto number = static_cast<Index>(i);
    Breeder(layout, batch.rules[number / layout.population], 0)
        .make_initial_board(worker.team(), number % layout.population, worker.scratch(genome));
    worker.store(genome);
  }
}

/// The parents and the destination of child `i`, counted through all the active islands. Both
/// siblings run the same tournament, which is cheaper than sharing its result.
template <class Gene>
struct ChildPlan {
  __device__ ChildPlan(const detail::Layout& layout, const PopulationsView& batch, Index generation,
                       std::size_t i)
      : island(batch.active[static_cast<Index>(i) / layout.offspring]),
        child(static_cast<Index>(i) % layout.offspring),
        parents(std::size_t{island} * layout.population),
        mating(breeder(layout, batch, generation)
                   .plan_mating(child, batch.population.conflicts + parents)),
        first_parent(batch.population.genome<Gene>(parents + mating.first_parent(child))),
        second_parent(batch.population.genome<Gene>(parents + mating.second_parent(child))),
        genome(batch.children.genome<Gene>(i)) {}

  [[nodiscard]] __device__ Breeder breeder(const detail::Layout& layout,
                                           const PopulationsView& batch, Index generation) const {
    return {layout, batch.rules[island], generation};
  }

  Index island;
  Index child;          ///< Its index within the island.
  std::size_t parents;  ///< Where the island starts in the batch's population.
  detail::Mating mating;
  const Gene* first_parent;
  const Gene* second_parent;
  Gene* genome;
};

/// Selection, crossover, mutation and local search.
template <class Worker>
__global__ void __launch_bounds__(Worker::kMaxThreads, 1)
    breed_kernel(const __grid_constant__ detail::Layout layout, PopulationsView batch,
                 Index generation, Slice slice) {
  using Gene = Worker::Gene;
  const Worker worker(layout, kGenomesToBreed);
  for (std::size_t i = slice.begin + Worker::first(); i < slice.end; i += Worker::step()) {
    const ChildPlan<Gene> plan(layout, batch, generation, i);
    const detail::CrossoverGenomes<Gene> genomes{worker.load(1, plan.first_parent),
                                                 worker.load(2, plan.second_parent),
                                                 worker.scratch(plan.genome), layout.genes};
    plan.breeder(layout, batch, generation)
        .make_child(worker.team(), plan.child, plan.mating, genomes);
    worker.store(plan.genome);
  }
}

/// Fitness in O(N), from the queens on each diagonal.
template <class Worker>
__global__ void __launch_bounds__(Worker::kMaxThreads, 1)
    tally_kernel(const __grid_constant__ detail::Layout layout, Individuals boards, Slice slice) {
  const Worker worker(layout, kGenomesToScore);
  const detail::Diagonals<typename Worker::Team> diagonals(worker.team(), layout.genes);
  for (std::size_t i = slice.begin + Worker::first(); i < slice.end; i += Worker::step()) {
    const Conflicts conflicts =
        diagonals.tally(worker.team(), worker.load(0, boards.genome<typename Worker::Gene>(i)));
    worker.team().once([=] { boards.conflicts[i] = conflicts; });
  }
}

inline constexpr unsigned kPairsBlockThreads = 256;

/// Fitness from all pairs of queens, with a thread for each queen. The slice counts queens through
/// all the boards, so one large board fills the GPU as well as a hundred million small ones do.
/// Each queen is compared with the next N/2, wrapping round. The conflicts must start at zero.
template <class Gene>
__global__ void __launch_bounds__(kPairsBlockThreads)
    pairs_kernel(Index genes, Individuals boards, Slice slice) {
  for (std::size_t queen = slice.begin + ThreadPerBoard::first(); queen < slice.end;
       queen += ThreadPerBoard::step()) {
    const std::size_t board = queen / genes;
    const Gene* columns = boards.genome<Gene>(board);
    const auto size = static_cast<int>(genes);
    const auto row = static_cast<int>(queen - (board * genes));
    const auto column = static_cast<int>(columns[row]);
    // For even N, two queens N/2 apart would meet twice, so only the upper one counts the pair.
    const int others = (size - (2 * row < size ? 0 : 1)) / 2;
    unsigned attacks = 0;
    for (int ahead = row + 1; ahead <= row + others; ++ahead) {
      const int other = ahead < size ? ahead : ahead - size;
      const int across = static_cast<int>(columns[other]) - column;
      attacks += across == other - row || across == row - other ? 1 : 0;
    }
    if (attacks != 0) atomic_add(boards.conflicts[board], attacks);
  }
}

}  // namespace nqueens::cuda
