// The kernels for boards too large for shared memory. Row y of the grid has board `first + y`.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

#include "cuda/genetic/kernels.cuh"
#include "cuda/genetic/spread_team.cuh"

namespace nqueens::cuda {

inline constexpr unsigned kSpreadBlockThreads = 256;
inline constexpr unsigned kSearchBlockThreads = 256;

/// Of the longest way to a child: multi-cut 4, repair 6, mutation 1.
inline constexpr int kBreedingSteps = 11;
inline constexpr int kTallySteps = 2;

/// The boards in hand, and their working space.
struct Workbench {
  std::size_t first;
  Index* cells;
  Index* block_marks;

  [[nodiscard]] __device__ std::size_t board() const { return first + blockIdx.y; }

  [[nodiscard]] __device__ Index* own_cells(Index genes) const {
    return cells + (std::size_t{blockIdx.y} * detail::kCellsPerGene * genes);
  }

  [[nodiscard]] __device__ SpreadTeam team(Index genes, int step) const {
    return {own_cells(genes), block_marks + (std::size_t{blockIdx.y} * gridDim.x), step};
  }
};

using PausedSearch = detail::LocalSearch<detail::Random<CurandPhilox>>;

/// A thread for each child in hand: holds its tournament, and readies its local search.
template <class Gene>
__global__ void __launch_bounds__(kWarpLanes, 1)
    plan_births_kernel(const __grid_constant__ detail::Layout layout, PopulationsView demes,
                       Index generation, Slice slice, Birth<Gene>* births, PausedSearch* searches) {
  const std::size_t i = ThreadPerBoard::first();
  if (slice.begin + i >= slice.end) return;
  const Birth<Gene> birth(layout, demes, generation, slice.begin + i);
  births[i] = birth;
  searches[i] = birth.breeder(layout, demes, generation).start_search(birth.child);
}

/// One step of crossover and mutation.
template <class Gene>
__global__ void __launch_bounds__(kSpreadBlockThreads, 1)
    spread_breed_kernel(const __grid_constant__ detail::Layout layout, PopulationsView demes,
                        Index generation, Workbench bench, const Birth<Gene>* births, int step) {
  const Birth<Gene> birth = births[blockIdx.y];
  birth.breeder(layout, demes, generation)
      .cross_and_mutate(bench.team(layout.genes, step), birth.child, birth.mating,
                        detail::Family<Gene>{birth.first_parent, birth.second_parent, birth.genome,
                                             layout.genes});
}

/// One step of a tally. It adds to conflicts that start at zero, and leaves the tally in the cells.
template <class Gene>
__global__ void __launch_bounds__(kSpreadBlockThreads)
    spread_tally_kernel(Index genes, Individuals boards, Workbench bench, int step) {
  const SpreadTeam team = bench.team(genes, step);
  const Conflicts part =
      detail::Diagonals<SpreadTeam>(team, genes).tally(team, boards.genome<Gene>(bench.board()));
  if (threadIdx.x == 0 && part != 0) atomic_add(boards.conflicts[bench.board()], part);
}

/// A visit takes about as long as passing this many rows.
inline constexpr unsigned kRowsPerVisit = 4 * kSearchBlockThreads;

/// Carries each search on for the time of `rows` rows, and counts those that are still not over.
/// A move depends on the one before, so more than one block would not help.
template <class Gene>
__global__ void __launch_bounds__(kSearchBlockThreads, 1)
    search_kernel(Index genes, Individuals boards, Workbench bench, PausedSearch* searches,
                  unsigned rows, unsigned* unfinished) {
  const BlockTeam team{bench.own_cells(genes)};
  PausedSearch search = searches[blockIdx.y];
  __syncthreads();
  for (unsigned spent = 0; spent < rows && !search.is_over(); spent += kRowsPerVisit) {
    spent += search.visit(team, boards.genome<Gene>(bench.board()));
  }
  team.once([&] {
    searches[blockIdx.y] = search;
    if (!search.is_over()) atomicAdd(unfinished, 1U);
  });
}

}  // namespace nqueens::cuda
