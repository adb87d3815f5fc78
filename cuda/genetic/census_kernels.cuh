// Kernels that compare the boards of a population. variety.hpp defines the measures.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <functional>

#include "cuda/genetic/views.cuh"
#include "cuda/genetic/workers.cuh"
#include "cuda/runtime/probes.cuh"
#include "cuda/runtime/warp.cuh"
#include "host_device/genetic/populations.hpp"

namespace nqueens::cuda {

inline constexpr unsigned kCensusBlockThreads = 256;

// Three kinds of key. Each comes in groups of `group_size` that share no key with another group.
// `visit(i, number, pass)` is given the number that the table keeps for key i, which starts at 0,
// and returns what to add to a total.

__device__ inline std::uint64_t hash_of(const Individuals& boards, std::size_t i, Index island) {
  const auto* words = boards.genome<std::uint64_t>(i);
  return genetic::board_hash(island, boards.genome_bytes / sizeof(std::uint64_t),
                             [words](std::size_t at) { return words[at]; });
}

/// A key for each board, and a group for each island. The total is the different boards.
struct BoardKeys {
  static constexpr int kPasses = 1;

  Individuals boards;
  Index group_size;

  __device__ std::uint64_t operator()(std::size_t i) const {
    return hash_of(boards, i, static_cast<Index>(i) / group_size);
  }
  __device__ static std::uint64_t visit(std::size_t /*i*/, Index& seen, int /*pass*/) {
    return atomicAdd(&seen, 1U) == 0 ? 1 : 0;
  }
};

/// A group for each island: its children, and then its parents. The second pass rejects the clones.
struct CandidateKeys {
  static constexpr int kPasses = 2;

  PopulationsView batch;
  Index group_size;
  Index offspring;
  Conflicts clone_score;

  __device__ std::uint64_t operator()(std::size_t i) const {
    const Index island = static_cast<Index>(i) / group_size;
    const Index own = static_cast<Index>(i) % group_size;
    return own < offspring
               ? hash_of(batch.children, (island * offspring) + own, island)
               : hash_of(batch.population, i - (std::size_t{island + 1} * offspring), island);
  }
  __device__ std::uint64_t visit(std::size_t i, Index& highest, int pass) const {
    const Index own = static_cast<Index>(i) % group_size;
    if (pass == 0) {
      atomicMax(&highest,
                own < offspring ? genetic::precedence_of(own) : Index{genetic::kParentsPrecedence});
    } else if (own < offspring && highest != genetic::precedence_of(own)) {
      batch.children.conflicts[(static_cast<Index>(i) / group_size * offspring) + own] =
          clone_score;
    }
    return 0;
  }
};

/// A key for each gene of the sample, and a group for each position on each island.
template <class Gene>
struct GeneKeys {
  static constexpr int kPasses = 1;

  Individuals boards;
  Index group_size;
  Index genes;
  genetic::EntropySample sample;
  const std::uint64_t* terms;

  __device__ std::uint64_t operator()(std::size_t i) const {
    const std::size_t group = i / group_size;
    const std::size_t board = (group / genes * sample.population) + sample[i % group_size];
    return genetic::scramble(1 + (group * genes) + boards.genome<Gene>(board)[group % genes]);
  }
  __device__ std::uint64_t visit(std::size_t /*i*/, Index& times, int /*pass*/) const {
    const Index seen = atomicAdd(&times, 1U);
    return terms[seen + 1] - terms[seen];
  }
};

/// A hash table that starts as zeros. A group too large for it is divided into `parts` by its keys.
struct KeyTable {
  std::uint64_t* keys;
  Index* numbers;
  std::size_t slot_mask;
  Index part;
  Index parts;
};

template <class Keys>
__global__ void __launch_bounds__(kCensusBlockThreads)
    visit_keys_kernel(Keys keys, Slice slice, KeyTable table, int pass, std::uint64_t* total) {
  note_launch_bound(kCensusBlockThreads);
  std::uint64_t own = 0;
  if (const std::size_t i = slice.begin + ThreadPerBoard::first(); i < slice.end) {
    if (const std::uint64_t key = keys(i);
        static_cast<Index>(key >> 32) % table.parts == table.part) {
      const std::size_t slot = genetic::slot_of(key, table.slot_mask, [&](std::size_t at) {
        return atomicCAS(reinterpret_cast<unsigned long long*>(&table.keys[at]), 0ULL, key);
      });
      own = keys.visit(i, table.numbers[slot], pass);
    }
  }
  own = warp_reduce(own, std::plus<>());
  if (lane_index() == 0 && own != 0) atomic_add(*total, own);
}

/// Counts the individuals with no conflicts, and lists the first `room` to be counted.
static __global__ void __launch_bounds__(kCensusBlockThreads)
    list_solutions_kernel(const Conflicts* conflicts, Index individuals, Index population,
                          genetic::Member* list, std::size_t room, std::uint64_t* total) {
  note_launch_bound(kCensusBlockThreads);
  const auto i = static_cast<Index>(ThreadPerBoard::first());
  if (i >= individuals || conflicts[i] != 0) return;
  if (const std::uint64_t place = atomic_add(*total, 1); place < room)
    list[place] = {i / population, i % population};
}

}  // namespace nqueens::cuda
