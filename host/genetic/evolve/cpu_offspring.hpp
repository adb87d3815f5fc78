// One CPU thread's place to make and score individuals.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "host/genetic/evolve/simd_pair_fitness.hpp"
#include "nqueens/detail/genetic/breeding.hpp"
#include "nqueens/detail/genetic/diagonals.hpp"
#include "nqueens/detail/genetic/populations.hpp"

namespace nqueens::genetic {

using detail::Conflicts;
using detail::Index;
using Breeder = detail::Breeder<detail::HostPhilox>;

/// Some individuals of one deme.
template <class Gene>
struct Individuals {
  Gene* genes;
  Conflicts* conflicts;
  std::size_t stride;

  [[nodiscard]] Gene* genome(Index place) const { return genes + (place * stride); }
};

template <class Gene>
class Nursery {
 public:
  Nursery(const detail::Layout& layout, bool score_by_pairs)
      : genes_(layout.genes),
        score_by_pairs_(score_by_pairs),
        outgrows_cache_(layout.population > kLargestCachedPopulation),
        cells_(std::size_t{detail::kCellsPerGene} * genes_),
        cradle_(layout.stride() + kPairPaddingBytes) {}

  void make_founders(const Breeder& breeder, Index begin, Index end, Individuals<Gene> population,
                     const detail::ShouldStop& should_stop) {
    for (Index place = begin; place < end; ++place) {
      breeder.make_founder(team(), place, cradle_.data());
      deliver(population, place, should_stop);
    }
  }

  void make_children(const Breeder& breeder, Index begin, Index end, Individuals<Gene> parents,
                     Individuals<Gene> children, const detail::ShouldStop& should_stop) {
    for (Index first = begin; first < end; first += kLitter) {
      // All the matings first, so that a large population's cache misses overlap.
      const Index count = std::min(kLitter, end - first);
      for (Index i = 0; outgrows_cache_ && i < count; i += 2) {
        breeder.foresee_tournament(
            first + i, [&](Index entrant) { __builtin_prefetch(parents.conflicts + entrant); });
      }
      for (Index i = 0; i < count; ++i) {
        const bool has_elder_sibling = i > 0 && (first + i) % 2 == 1;
        matings_[i] =
            has_elder_sibling ? matings_[i - 1] : breeder.plan_mating(first + i, parents.conflicts);
        const Gene* parent = parents.genome(matings_[i].first_parent(first + i));
        __builtin_prefetch(parent);
        __builtin_prefetch(parent + genes_ - 1);
      }
      for (Index i = 0; i < count; ++i) {
        const Index child = first + i;
        const detail::Family<Gene> family{parents.genome(matings_[i].first_parent(child)),
                                          parents.genome(matings_[i].second_parent(child)),
                                          cradle_.data(), genes_};
        breeder.make_child(team(), child, matings_[i], family);
        deliver(children, child, should_stop);
      }
    }
  }

  /// They must be followed by `kPairPaddingBytes`.
  void score_all(Index begin, Index end, Individuals<Gene> boards,
                 const detail::ShouldStop& should_stop) {
    for (Index place = begin; place < end; ++place)
      boards.conflicts[place] = score(boards.genome(place), should_stop);
  }

 private:
  /// Narrow cells keep a large board's tallies in cache. They must also hold N itself.
  using Cell = std::conditional_t<sizeof(Gene) == 1, std::uint16_t, std::uint32_t>;
  using Team = detail::Solo<Cell>;

  static constexpr Index kLitter = 32;
  static constexpr Index kLargestCachedPopulation = 1 << 18;
  /// All the pairs of a million queens take a minute, so a stop is looked for along the way.
  static constexpr Index kDistancesAtOnce = 4096;

  Team team() { return {cells_.data()}; }

  void deliver(Individuals<Gene> to, Index place, const detail::ShouldStop& should_stop) {
    to.conflicts[place] = score(cradle_.data(), should_stop);
    std::memcpy(to.genome(place), cradle_.data(), to.stride * sizeof(Gene));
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
  bool outgrows_cache_;
  std::vector<Cell> cells_;
  std::vector<Gene> cradle_;
  std::array<detail::Mating, kLitter> matings_{};
};

}  // namespace nqueens::genetic
