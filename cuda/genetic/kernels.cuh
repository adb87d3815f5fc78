// The genetic algorithm's own kernels. `Worker` is one of those in workers.cuh, and every kernel
// strides over its slice, so any grid will do.
#pragma once

#include <cuda_runtime.h>
#include <curand_kernel.h>

#include <cstddef>
#include <cstdint>

#include "cuda/genetic/views.cuh"
#include "cuda/genetic/workers.cuh"
#include "nqueens/detail/genetic/breeding.hpp"
#include "nqueens/detail/genetic/diagonals.hpp"

namespace nqueens::cuda {

struct CurandPhilox {
  __device__ static detail::Block generate(detail::Block counter, std::uint64_t seed) {
    const uint4 words =
        curand_Philox4x32_10({counter[0], counter[1], counter[2], counter[3]},
                             {static_cast<unsigned>(seed), static_cast<unsigned>(seed >> 32)});
    return {words.x, words.y, words.z, words.w};
  }
};

using Breeder = detail::Breeder<CurandPhilox>;

/// Genomes that a worker holds at once: a child and its parents; or one to score.
inline constexpr unsigned kGenomesToBreed = 3;
inline constexpr unsigned kGenomesToScore = 1;

template <class Worker>
__global__ void __launch_bounds__(Worker::kMaxThreads, 1)
    found_kernel(const __grid_constant__ detail::Layout layout, PopulationsView demes,
                 Slice slice) {
  const Worker worker(layout, kGenomesToScore);
  for (std::size_t i = slice.begin + Worker::first(); i < slice.end; i += Worker::step()) {
    auto* genome = demes.population.genome<typename Worker::Gene>(i);
    const auto number = static_cast<Index>(i);
    Breeder(layout, demes.rules[number / layout.population], 0)
        .make_founder(worker.team(), number % layout.population, worker.cradle(genome));
    worker.deliver(genome);
  }
}

/// Where child number `i` of a generation comes from, and where it goes. Siblings each hold the
/// same tournament, which costs less than sharing it would.
template <class Gene>
struct Birth {
  __device__ Birth(const detail::Layout& layout, const PopulationsView& demes, Index generation,
                   std::size_t i)
      : deme(demes.active[static_cast<Index>(i) / layout.offspring]),
        child(static_cast<Index>(i) % layout.offspring),
        parents(std::size_t{deme} * layout.population),
        mating(breeder(layout, demes, generation)
                   .plan_mating(child, demes.population.conflicts + parents)),
        first_parent(demes.population.genome<Gene>(parents + mating.first_parent(child))),
        second_parent(demes.population.genome<Gene>(parents + mating.second_parent(child))),
        genome(demes.children.genome<Gene>(i)) {}

  [[nodiscard]] __device__ Breeder breeder(const detail::Layout& layout,
                                           const PopulationsView& demes, Index generation) const {
    return {layout, demes.rules[deme], generation};
  }

  Index deme;
  Index child;
  std::size_t parents;
  detail::Mating mating;
  const Gene* first_parent;
  const Gene* second_parent;
  Gene* genome;
};

/// Selection, crossover, mutation and local search.
template <class Worker>
__global__ void __launch_bounds__(Worker::kMaxThreads, 1)
    breed_kernel(const __grid_constant__ detail::Layout layout, PopulationsView demes,
                 Index generation, Slice slice) {
  using Gene = Worker::Gene;
  const Worker worker(layout, kGenomesToBreed);
  for (std::size_t i = slice.begin + Worker::first(); i < slice.end; i += Worker::step()) {
    const Birth<Gene> birth(layout, demes, generation, i);
    const detail::Family<Gene> family{worker.fetch(1, birth.first_parent),
                                      worker.fetch(2, birth.second_parent),
                                      worker.cradle(birth.genome), layout.genes};
    birth.breeder(layout, demes, generation)
        .make_child(worker.team(), birth.child, birth.mating, family);
    worker.deliver(birth.genome);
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
        diagonals.tally(worker.team(), worker.fetch(0, boards.genome<typename Worker::Gene>(i)));
    worker.team().once([=] { boards.conflicts[i] = conflicts; });
  }
}

inline constexpr unsigned kPairsBlockThreads = 256;

/// Fitness from all pairs of queens. The slice is of queens, numbered through all the boards, so
/// one board or a hundred million fill the card alike. Each queen takes the half of the others
/// that follow it, round the board, and adds to conflicts that start at zero.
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
    // On an even board the queen exactly opposite is taken by the upper of the two.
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
