// The functors that thrust_ranking.cu passes to Thrust.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

#include "cuda/genetic/views.cuh"
#include "nqueens/detail/genetic/population_stats.hpp"
#include "nqueens/detail/genetic/populations.hpp"
#include "nqueens/detail/genetic/survival_keys.hpp"

namespace nqueens::cuda {

/// Numbers the candidates for survival. A group is one active island's children, then its parents:
///
///   | offspring | population | offspring | population | ...
///   |        group 0         |        group 1         |
struct Candidates {
  Index population;
  Index offspring;
  PopulationsView batch;

  [[nodiscard]] constexpr Index each() const { return population + offspring; }
  [[nodiscard]] constexpr Index group(Index candidate) const { return candidate / each(); }
  [[nodiscard]] constexpr bool is_child(Index candidate) const {
    return candidate % each() < offspring;
  }
  [[nodiscard]] constexpr Index parent_index(Index candidate) const {
    return (candidate % each()) - offspring;
  }

  /// A candidate's index in the batch's `children`, or in its `population`.
  [[nodiscard]] constexpr std::size_t stored_at(Index candidate) const {
    if (is_child(candidate))
      return (std::size_t{group(candidate)} * offspring) + (candidate % each());
    return (std::size_t{batch.active[group(candidate)]} * population) + parent_index(candidate);
  }
};

/// A candidate's sort key, which orders by group and then by survival key.
template <class Key>
struct SortKeyOf {
  Candidates candidates;
  Index generation;
  std::uint64_t key_bound;

  constexpr Key operator()(std::ptrdiff_t number) const {
    const auto candidate = static_cast<Index>(number);
    const PopulationsView& batch = candidates.batch;
    const Index group = candidates.group(candidate);
    const detail::SurvivalKeys keys(candidates.population, candidates.offspring,
                                    batch.rules[batch.active[group]].elitism, generation);
    const std::size_t at = candidates.stored_at(candidate);
    const std::uint64_t key =
        candidates.is_child(candidate)
            ? keys.of_child(batch.children.conflicts[at])
            : keys.of_parent(candidates.parent_index(candidate), batch.population.conflicts[at]);
    return static_cast<Key>((group * key_bound) + key);
  }
};

/// Whether a candidate enters the population, leaves it, or does neither.
enum class MoveFlag : std::uint8_t { unmoved, admitted, evicted };

/// Flags the candidate at position `rank` of the sorted order.
struct SetMoveFlag {
  Candidates candidates;
  const Index* order;
  MoveFlag* flags;

  constexpr void operator()(Index rank) const {
    const Index candidate = order[rank];
    const bool survives = rank % candidates.each() < candidates.population;
    const MoveFlag if_it_moves = survives ? MoveFlag::admitted : MoveFlag::evicted;
    flags[candidate] = survives == candidates.is_child(candidate) ? if_it_moves : MoveFlag::unmoved;
  }
};

struct HasMoveFlag {
  MoveFlag wanted;

  constexpr bool operator()(MoveFlag flag) const { return flag == wanted; }
};

// Three ways to map the i-th individual of a copy to its index in storage.

struct CandidateList {
  Candidates candidates;
  const Index* list;

  constexpr std::size_t operator()(std::size_t i) const { return candidates.stored_at(list[i]); }
};

struct IdList {
  const detail::Member* ids;
  Index population;

  constexpr std::size_t operator()(std::size_t i) const {
    return (std::size_t{ids[i].island} * population) + ids[i].index;
  }
};

struct InOrder {
  constexpr std::size_t operator()(std::size_t i) const { return i; }
};

/// Copies one 16-byte vector of a genome. The call for the first vector also copies the conflicts.
template <class From, class To>
struct CopyVector {
  Individuals source;
  From from;
  Individuals target;
  To to;

  [[nodiscard]] constexpr std::size_t vectors_each() const {
    return source.genome_bytes / sizeof(uint4);
  }

  NQUEENS_HOST_DEVICE void operator()(std::size_t number) const {
    const std::size_t vector = number % vectors_each();
    const std::size_t source_at = from(number / vectors_each());
    const std::size_t target_at = to(number / vectors_each());
    target.genome<uint4>(target_at)[vector] = source.genome<uint4>(source_at)[vector];
    if (vector == 0) target.conflicts[target_at] = source.conflicts[source_at];
  }
};

struct GroupOf {
  Index population;

  constexpr Index operator()(Index individual) const { return individual / population; }
};

struct StatsOf {
  Index population;
  PopulationsView batch;

  constexpr detail::PopulationStats operator()(Index individual) const {
    const std::size_t first = std::size_t{batch.active[individual / population]} * population;
    const Index index = individual % population;
    return detail::PopulationStats::of(index, batch.population.conflicts[first + index]);
  }
};

/// Counts the genes in one 32-bit word of a genome that differ from those of the island's best
/// board. Padding is zero, so it never differs.
struct DifferingGenes {
  Individuals individuals;
  const detail::Member* best;
  Index population;
  unsigned gene_bits;

  NQUEENS_HOST_DEVICE std::uint64_t operator()(std::size_t number) const {
    const std::size_t words_each = individuals.genome_bytes / sizeof(unsigned);
    const std::size_t word = number % words_each;
    const auto individual = static_cast<Index>(number / words_each);
    const detail::Member best_id = best[individual / population];
    const std::size_t first = std::size_t{best_id.island} * population;
    std::uint64_t changes = individuals.genome<unsigned>(first + (individual % population))[word] ^
                            individuals.genome<unsigned>(first + best_id.index)[word];
    std::uint64_t differing = 0;
    for (; changes != 0; changes >>= gene_bits)
      differing += changes << (64 - gene_bits) != 0 ? 1 : 0;
    return differing;
  }
};

}  // namespace nqueens::cuda
