// Makes and scores individuals on one CPU thread.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "host/genetic/evolve/simd_pair_fitness.hpp"
#include "nqueens/detail/genetic/breeder.hpp"
#include "nqueens/detail/genetic/diagonals.hpp"
#include "nqueens/detail/genetic/populations.hpp"

namespace nqueens::genetic {

using detail::Conflicts;
using detail::Index;
using Breeder = detail::Breeder<detail::HostPhilox>;

/// A view of one island's population, or of its children.
template <class Gene>
struct Individuals {
  Gene* genes;
  Conflicts* conflicts;
  std::size_t stride;

  [[nodiscard]] Gene* genome(Index index) const { return genes + (index * stride); }
};

/// Each thread has its own. It builds a genome in a scratch buffer, scores it there, and then
/// copies it to its destination.
template <class Gene>
class CpuOffspringGenerator {
 public:
  CpuOffspringGenerator(const detail::Layout& layout, bool score_by_pairs)
      : genes_(layout.genes),
        score_by_pairs_(score_by_pairs),
        searches_(layout.local_search > 0),
        outgrows_cache_(layout.population > kLargestCachedPopulation),
        cells_(std::size_t{detail::kCellsPerGene} * genes_),
        scratch_(layout.stride() + kPairPaddingBytes) {}

  void make_initial_boards(const Breeder& breeder, Index begin, Index end,
                           Individuals<Gene> population, const detail::ShouldStop& should_stop) {
    for (Index index = begin; index < end; ++index) {
      breeder.make_initial_board(team(), index, scratch_.data());
      store(population, index, should_stop);
    }
  }

  void make_children(const Breeder& breeder, Index begin, Index end, Individuals<Gene> parents,
                     Individuals<Gene> children, const detail::ShouldStop& should_stop) {
    for (Index first = begin; first < end; first += kMatingsAtOnce) {
      // Plan a group of matings before making any child, so that the cache misses of a large
      // population overlap.
      const Index count = std::min(kMatingsAtOnce, end - first);
      for (Index i = 0; outgrows_cache_ && i < count; i += 2) {
        breeder.for_each_entrant(
            first + i, [&](Index entrant) { __builtin_prefetch(parents.conflicts + entrant); });
      }
      for (Index i = 0; i < count; ++i) {
        const bool is_second_sibling = i > 0 && (first + i) % 2 == 1;
        matings_[i] =
            is_second_sibling ? matings_[i - 1] : breeder.plan_mating(first + i, parents.conflicts);
        const Gene* parent = parents.genome(matings_[i].first_parent(first + i));
        __builtin_prefetch(parent);
        __builtin_prefetch(parent + genes_ - 1);
      }
      for (Index i = 0; i < count; ++i) {
        const Index child = first + i;
        const detail::CrossoverGenomes<Gene> genomes{
            parents.genome(matings_[i].first_parent(child)),
            parents.genome(matings_[i].second_parent(child)), scratch_.data(), genes_};
        breeder.cross_and_mutate(team(), child, matings_[i], genomes);
        if (searches_) improve(breeder, child, should_stop);
        store(children, child, should_stop);
      }
    }
  }

  /// The last genome must be followed by `kPairPaddingBytes` of readable memory.
  void score_all(Index begin, Index end, Individuals<Gene> boards,
                 const detail::ShouldStop& should_stop) {
    for (Index index = begin; index < end; ++index)
      boards.conflicts[index] = score(boards.genome(index), should_stop);
  }

 private:
  /// Narrow cells keep the tally in cache. A cell must hold N itself, which a gene may not.
  using Cell = std::conditional_t<sizeof(Gene) == 1, std::uint16_t, std::uint32_t>;
  using Team = detail::SerialTeam<Cell>;

  static constexpr Index kMatingsAtOnce = 32;
  static constexpr Index kLargestCachedPopulation = 1 << 18;
  /// Comparing all the pairs of a million queens takes a minute, so `should_stop` is polled after
  /// this many row distances.
  static constexpr Index kDistancesAtOnce = 4096;
  /// A visit may pass over every row, which takes up to milliseconds.
  static constexpr Index kVisitsAtOnce = 64;

  Team team() { return {cells_.data()}; }

  /// Runs the local search on the scratch genome. For a million queens that takes seconds.
  void improve(const Breeder& breeder, Index child, const detail::ShouldStop& should_stop) {
    auto search = breeder.start_search(child);
    detail::Diagonals<Team>(team(), genes_).tally(team(), scratch_.data());
    for (Index visits = 1; !search.is_over(); ++visits) {
      search.visit(team(), scratch_.data());
      if (visits % kVisitsAtOnce == 0 && should_stop()) return;
    }
  }

  /// Scores the scratch genome and copies it to `to`.
  void store(Individuals<Gene> to, Index index, const detail::ShouldStop& should_stop) {
    to.conflicts[index] = score(scratch_.data(), should_stop);
    std::memcpy(to.genome(index), scratch_.data(), to.stride * sizeof(Gene));
  }

  Conflicts score(const Gene* genome, const detail::ShouldStop& should_stop) {
    if (!score_by_pairs_) return detail::Diagonals<Team>(team(), genes_).tally(team(), genome);
    Conflicts conflicts = 0;
    for (Index nearest = 1; nearest < genes_ && (nearest == 1 || !should_stop());
         nearest += kDistancesAtOnce) {
      conflicts +=
          conflicts_by_pairs(genome, genes_, nearest, std::min(genes_, nearest + kDistancesAtOnce));
    }
    return conflicts;
  }

  Index genes_;
  bool score_by_pairs_;
  bool searches_;
  bool outgrows_cache_;
  std::vector<Cell> cells_;
  std::vector<Gene> scratch_;
  std::array<detail::Mating, kMatingsAtOnce> matings_{};
};

}  // namespace nqueens::genetic
