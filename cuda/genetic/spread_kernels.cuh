// The kernels for boards too large for shared memory. Each row of the grid (`blockIdx.y`) works on
// one board.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

#include "cuda/genetic/kernels.cuh"
#include "cuda/genetic/spread_team.cuh"
#include "cuda/runtime/probes.cuh"

namespace nqueens::cuda {

inline constexpr unsigned kSpreadBlockThreads = 256;
inline constexpr unsigned kSearchBlockThreads = 256;

inline constexpr int kTallySteps = 2;

/// The scratch space, in global memory, of the boards of one launch.
struct SpreadWorkspace {
  std::size_t first;  ///< The board of the grid's row 0.
  Index* cells;
  Index* block_marks;

  [[nodiscard]] __device__ std::size_t board() const { return first + blockIdx.y; }

  [[nodiscard]] __device__ Index* own_cells(Index genes) const {
    return cells + (std::size_t{blockIdx.y} * genetic::kCellsPerGene * genes);
  }

  [[nodiscard]] __device__ SpreadTeam team(Index genes, int step) const {
    return {own_cells(genes), block_marks + (std::size_t{blockIdx.y} * gridDim.x), step};
  }
};

using PausedSearch = genetic::LocalSearch<Random<CurandPhilox>>;

/// One thread for each child of the slice selects its parents and initialises its local search.
template <class Gene>
__global__ void __launch_bounds__(kWarpLanes, 1)
    plan_children_kernel(const __grid_constant__ genetic::Layout layout, PopulationsView batch,
                         Index generation, Slice slice, ChildPlan<Gene>* plans,
                         PausedSearch* searches) {
  note_launch_bound(kWarpLanes);
  const std::size_t i = ThreadPerBoard::first();
  if (slice.begin + i >= slice.end) return;
  const auto plan = plan_child<Gene>(layout, batch, generation, slice.begin + i);
  plans[i] = plan;
  searches[i] = breeder_of(layout, batch, plan.island, generation).start_search(plan.child);
}

/// One step of crossover and mutation.
template <class Gene>
__global__ void __launch_bounds__(kSpreadBlockThreads, 1)
    spread_breed_kernel(const __grid_constant__ genetic::Layout layout, PopulationsView batch,
                        Index generation, SpreadWorkspace workspace, const ChildPlan<Gene>* plans,
                        int step) {
  note_launch_bound(kSpreadBlockThreads);
  const ChildPlan<Gene> plan = plans[blockIdx.y];
  breeder_of(layout, batch, plan.island, generation)
      .cross_and_mutate(workspace.team(layout.genes, step), plan.child, plan.mating,
                        genetic::CrossoverGenomes<Gene>{plan.first_parent, plan.second_parent,
                                                        plan.genome, layout.genes});
}

/// One step of a tally. The conflicts must start at zero. The diagonal counts stay in the cells.
template <class Gene>
__global__ void __launch_bounds__(kSpreadBlockThreads)
    spread_tally_kernel(Index genes, genetic::Constraints constraints, Individuals boards,
                        SpreadWorkspace workspace, int step) {
  note_launch_bound(kSpreadBlockThreads);
  const SpreadTeam team = workspace.team(genes, step);
  const Conflicts part = genetic::Diagonals<SpreadTeam>(team, genes, constraints)
                             .tally(team, boards.genome<Gene>(workspace.board()));
  if (threadIdx.x == 0 && part != 0) atomic_add(boards.conflicts[workspace.board()], part);
}

/// A local search's time is measured in rows skipped. One visit costs about this many.
inline constexpr unsigned kRowsPerVisit = 4 * kSearchBlockThreads;

/// Continues each search for a time budget of `rows`, and counts the searches that are unfinished.
/// Each search has one block: a move depends on the previous one, so more would not help.
template <class Gene>
__global__ void __launch_bounds__(kSearchBlockThreads, 1)
    search_kernel(const __grid_constant__ genetic::Layout layout, PopulationsView batch,
                  SpreadWorkspace workspace, PausedSearch* searches, unsigned rows,
                  unsigned* unfinished) {
  note_launch_bound(kSearchBlockThreads);
  const BlockTeam team{workspace.own_cells(layout.genes)};
  PausedSearch search = searches[blockIdx.y];
  const std::uint64_t trials_before = search.trials_made();
  __syncthreads();
  for (unsigned spent = 0; spent < rows && !search.is_over(); spent += kRowsPerVisit) {
    spent += search.visit(team, batch.children.genome<Gene>(workspace.board()), layout.constraints);
  }
  team.once([&] {
    searches[blockIdx.y] = search;
    atomic_add(batch.trials[static_cast<Index>(workspace.board()) / layout.offspring],
               search.trials_made() - trials_before);
    if (!search.is_over()) atomicAdd(unfinished, 1U);
  });
}

}  // namespace nqueens::cuda
