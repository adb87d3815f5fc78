// What Thrust does to each element in ranking.cu.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

#include "cuda/genetic/views.cuh"
#include "nqueens/detail/genetic/population_stats.hpp"
#include "nqueens/detail/genetic/populations.hpp"
#include "nqueens/detail/genetic/survival.hpp"

namespace nqueens::cuda {

/// Numbers the children and then the parents of each active deme, one deme after another.
struct Candidates {
  Index population;
  Index offspring;
  PopulationsView demes;

  [[nodiscard]] constexpr Index each() const { return population + offspring; }
  [[nodiscard]] constexpr Index group(Index candidate) const { return candidate / each(); }
  [[nodiscard]] constexpr bool is_child(Index candidate) const {
    return candidate % each() < offspring;
  }
  [[nodiscard]] constexpr Index parent_place(Index candidate) const {
    return (candidate % each()) - offspring;
  }

  /// Its index among the children, or in the population.
  [[nodiscard]] constexpr std::size_t stored_at(Index candidate) const {
    if (is_child(candidate))
      return (std::size_t{group(candidate)} * offspring) + (candidate % each());
    return (std::size_t{demes.active[group(candidate)]} * population) + parent_place(candidate);
  }
};

template <class Key>
struct KeyOf {
  Candidates candidates;
  Index generation;
  std::uint64_t standings_bound;

  constexpr Key operator()(std::ptrdiff_t number) const {
    const auto candidate = static_cast<Index>(number);
    const PopulationsView& demes = candidates.demes;
    const Index group = candidates.group(candidate);
    const detail::Standings standings(candidates.population, candidates.offspring,
                                      demes.rules[demes.active[group]].elitism, generation);
    const std::size_t at = candidates.stored_at(candidate);
    const std::uint64_t standing = candidates.is_child(candidate)
                                       ? standings.of_child(demes.children.conflicts[at])
                                       : standings.of_parent(candidates.parent_place(candidate),
                                                             demes.population.conflicts[at]);
    return static_cast<Key>((group * standings_bound) + standing);
  }
};

enum class Fate : std::uint8_t { unmoved, admitted, evicted };

struct DecideFate {
  Candidates candidates;
  const Index* order;
  Fate* fates;

  constexpr void operator()(Index rank) const {
    const Index candidate = order[rank];
    const bool survives = rank % candidates.each() < candidates.population;
    const Fate if_it_moves = survives ? Fate::admitted : Fate::evicted;
    fates[candidate] = survives == candidates.is_child(candidate) ? if_it_moves : Fate::unmoved;
  }
};

struct Is {
  Fate wanted;

  constexpr bool operator()(Fate fate) const { return fate == wanted; }
};

// Three ways to say where the i-th individual of a copy is.

struct Listed {
  Candidates candidates;
  const Index* list;

  constexpr std::size_t operator()(std::size_t i) const { return candidates.stored_at(list[i]); }
};

struct Members {
  const detail::Member* members;
  Index population;

  constexpr std::size_t operator()(std::size_t i) const {
    return (std::size_t{members[i].deme} * population) + members[i].place;
  }
};

struct InOrder {
  constexpr std::size_t operator()(std::size_t i) const { return i; }
};

/// Copies 16 bytes of an individual; and with its first, its conflicts.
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

struct CensusOf {
  Index population;
  PopulationsView demes;

  constexpr detail::PopulationStats operator()(Index individual) const {
    const std::size_t first = std::size_t{demes.active[individual / population]} * population;
    const Index place = individual % population;
    return detail::PopulationStats::of(place, demes.population.conflicts[first + place]);
  }
};

/// In one word of one genome, against its deme's leader. Padding is zero, so it never differs.
struct DifferingGenes {
  Individuals individuals;
  const detail::Member* leaders;
  Index population;
  unsigned gene_bits;

  NQUEENS_HOST_DEVICE std::uint64_t operator()(std::size_t number) const {
    const std::size_t words_each = individuals.genome_bytes / sizeof(unsigned);
    const std::size_t word = number % words_each;
    const auto individual = static_cast<Index>(number / words_each);
    const detail::Member leader = leaders[individual / population];
    const std::size_t first = std::size_t{leader.deme} * population;
    std::uint64_t changes = individuals.genome<unsigned>(first + (individual % population))[word] ^
                            individuals.genome<unsigned>(first + leader.place)[word];
    std::uint64_t differing = 0;
    for (; changes != 0; changes >>= gene_bits)
      differing += changes << (64 - gene_bits) != 0 ? 1 : 0;
    return differing;
  }
};

}  // namespace nqueens::cuda
