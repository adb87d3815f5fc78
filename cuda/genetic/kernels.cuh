// The kernels that make and score individuals. `Worker` is `ThreadPerBoard` or `BlockPerBoard`,
// from workers.cuh. Each kernel has a grid-stride loop over its slice, so any grid size works.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

#include "cuda/genetic/views.cuh"
#include "cuda/genetic/workers.cuh"
#include "cuda/runtime/philox.cuh"
#include "cuda/runtime/probes.cuh"
#include "host_device/genetic/breeder.hpp"
#include "host_device/genetic/diagonals.hpp"

namespace nqueens::cuda {

using Breeder = genetic::Breeder<CurandPhilox>;

/// How many genomes a worker holds at once: a child and its two parents, or a single board.
inline constexpr unsigned kGenomesToBreed = 3;
inline constexpr unsigned kGenomesToScore = 1;

/// Makes random boards. The slice counts through the active islands.
template <class Worker>
__global__ void __launch_bounds__(Worker::kMaxThreads, 1)
    shuffle_kernel(const __grid_constant__ genetic::Layout layout, PopulationsView batch,
                   Index generation, Slice slice) {
  note_launch_bound(Worker::kMaxThreads);
  const Worker worker(layout, kGenomesToScore);
  for (std::size_t i = slice.begin + Worker::first(); i < slice.end; i += Worker::step()) {
    const Index island = batch.active[static_cast<Index>(i) / layout.population];
    const Index index = static_cast<Index>(i) % layout.population;
    auto* genome = batch.population.genome<typename Worker::Gene>(
        (std::size_t{island} * layout.population) + index);
    Breeder(layout, batch.rules[island], generation)
        .make_initial_board(worker.team(), index, worker.scratch(genome));
    worker.store(genome);
  }
}

/// Which operators a kernel is compiled with. `defaults` also leaves out the local search, fixed
/// queens and blocked squares.
enum class OperatorSet : std::uint8_t { defaults, all };

constexpr bool has_default_operators(const genetic::Rules& rules) {
  constexpr genetic::Rules kDefaults;
  return rules.selection == kDefaults.selection && rules.crossover == kDefaults.crossover &&
         rules.mutation == kDefaults.mutation;
}

template <OperatorSet kOperators = OperatorSet::all>
__device__ Breeder breeder_of(const genetic::Layout& layout, const PopulationsView& batch,
                              Index island, Index generation) {
  const genetic::Rules& own = batch.rules[island];
  if constexpr (kOperators == OperatorSet::all) return {layout, own, generation};
  return {layout, {own.seed, own.mutation_chance, own.crossover_chance, own.island}, generation};
}

/// The parents and the destination of child `i`, counted through all the active islands. Both
/// siblings select the same parents, which is cheaper than sharing the result.
template <class Gene>
struct ChildPlan {
  Index island;
  Index child;  ///< Its index within the island.
  genetic::Mating mating;
  const Gene* first_parent;
  const Gene* second_parent;
  Gene* genome;
};

template <class Gene, OperatorSet kOperators = OperatorSet::all>
__device__ ChildPlan<Gene> plan_child(const genetic::Layout& layout, const PopulationsView& batch,
                                      Index generation, std::size_t i) {
  const Index group = static_cast<Index>(i) / layout.offspring;
  const Index child = static_cast<Index>(i) % layout.offspring;
  const Index island = batch.active[group];
  const std::size_t parents = std::size_t{island} * layout.population;
  const Breeder breeder = breeder_of<kOperators>(layout, batch, island, generation);
  const Conflicts fewest =
      breeder.rules().selection == Selection::roulette ? batch.stats[group].best : 0;
  const genetic::Mating mating =
      breeder.plan_mating(child, {batch.population.conflicts + parents, fewest});
  return {island,
          child,
          mating,
          batch.population.genome<Gene>(parents + mating.first_parent(child)),
          batch.population.genome<Gene>(parents + mating.second_parent(child)),
          batch.children.genome<Gene>(i)};
}

/// Selection, crossover, mutation and local search. If `tallies`, it also scores each child while
/// that is still at hand.
template <class Worker, OperatorSet kOperators>
__global__ void __launch_bounds__(Worker::kMaxThreads, 1)
    breed_kernel(const __grid_constant__ genetic::Layout layout, PopulationsView batch,
                 Index generation, Slice slice, bool tallies) {
  note_launch_bound(Worker::kMaxThreads);
  using Gene = Worker::Gene;
  const Worker worker(layout, kGenomesToBreed);
  const auto& team = worker.team();
  for (std::size_t i = slice.begin + Worker::first(); i < slice.end; i += Worker::step()) {
    const auto plan = plan_child<Gene, kOperators>(layout, batch, generation, i);
    const genetic::CrossoverGenomes<Gene> genomes{worker.load(1, plan.first_parent),
                                                  worker.load(2, plan.second_parent),
                                                  worker.scratch(plan.genome), layout.genes};
    const Breeder breeder = breeder_of<kOperators>(layout, batch, plan.island, generation);
    const genetic::Constraints constraints =
        kOperators == OperatorSet::defaults ? genetic::Constraints{} : layout.constraints;
    if constexpr (kOperators == OperatorSet::defaults) {
      breeder.cross(team, plan.child, plan.mating, genomes);
      breeder.mutate(team, plan.child, genomes.child);
    } else {
      breeder.cross_and_mutate(team, plan.child, plan.mating, genomes);
      if (layout.local_search > 0) {
        auto search = breeder.start_search(plan.child);
        search.run(team, genomes.child, constraints);
        team.once([&] {
          atomic_add(batch.trials[static_cast<Index>(i) / layout.offspring], search.trials_made());
        });
      }
    }
    worker.store(plan.genome);
    if (!tallies) continue;
    const Conflicts conflicts =
        genetic::Diagonals(team, layout.genes, constraints).tally(team, genomes.child);
    team.once([=] { batch.children.conflicts[i] = conflicts; });
  }
}

/// Fitness in O(N), from the queens on each diagonal.
template <class Worker>
__global__ void __launch_bounds__(Worker::kMaxThreads, 1)
    tally_kernel(const __grid_constant__ genetic::Layout layout, Individuals boards, Slice slice) {
  note_launch_bound(Worker::kMaxThreads);
  const Worker worker(layout, kGenomesToScore);
  const genetic::Diagonals<typename Worker::Team> diagonals(worker.team(), layout.genes,
                                                            layout.constraints);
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
template <class Gene, genetic::Columns kColumns>
__global__ void __launch_bounds__(kPairsBlockThreads)
    pairs_kernel(Index genes, Individuals boards, Slice slice) {
  note_launch_bound(kPairsBlockThreads);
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
      const bool on_column = kColumns == genetic::Columns::may_repeat && across == 0;
      attacks += on_column || across == other - row || across == row - other ? 1 : 0;
    }
    if (attacks != 0) atomic_add(boards.conflicts[board], attacks);
  }
}

}  // namespace nqueens::cuda
