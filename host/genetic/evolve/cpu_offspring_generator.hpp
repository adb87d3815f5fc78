// Makes and scores individuals on one CPU thread.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "host/genetic/evolve/cpu_team.hpp"
#include "host/genetic/evolve/philox_table.hpp"
#include "host/genetic/evolve/simd_board_groups.hpp"
#include "host/genetic/evolve/simd_matings.hpp"
#include "host/genetic/evolve/simd_pair_fitness.hpp"
#include "host_device/genetic/breeder.hpp"
#include "host_device/genetic/diagonals.hpp"
#include "host_device/genetic/populations.hpp"

namespace nqueens::genetic {

using CpuBreeder = Breeder<PhiloxTable*>;

/// A view of one island's population, or of its children.
template <class Gene>
struct Individuals {
  Gene* genes;
  Conflicts* conflicts;
  std::size_t stride;

  [[nodiscard]] Gene* genome(Index index) const { return genes + (index * stride); }
};

/// Each thread has its own. It works on a group of boards at a time, one step after another: so
/// small boards can share vectors, and the cache misses of a large population overlap.
template <class Gene>
class CpuOffspringGenerator {
 public:
  /// `layout` must outlive the generator.
  CpuOffspringGenerator(const Layout& layout, bool score_by_pairs)
      : layout_(&layout),
        genes_(layout.genes),
        score_by_pairs_(score_by_pairs),
        has_vectors_(genes_ <= kMaxGroupGenes && can_group_boards()),
        cells_(std::size_t{kCellsPerGene} * genes_),
        padded_(layout.stride() + kPairPaddingBytes) {}

  void make_initial_boards(const Rules& rules, Index generation, Index begin, Index end,
                           Individuals<Gene> population, const std::stop_token& stop) {
    const CpuBreeder breeder(*layout_, rules, generation, &philox_);
    for (Index first = begin; first < end; first += kMaxGroupBoards) {
      const Group group{breeder, first, std::min(first + kMaxGroupBoards, end)};
      shuffle(group, population);
      score_all(first, group.last, population, stop);
    }
  }

  /// `begin` must be even. `fewest` is the least of the parents' conflicts. Returns the trials of
  /// local search.
  std::uint64_t make_children(const Rules& rules, Index generation, Index begin, Index end,
                              Individuals<Gene> parents, Conflicts fewest,
                              Individuals<Gene> children, const std::stop_token& stop) {
    const CpuBreeder breeder(*layout_, rules, generation, &philox_);
    std::uint64_t trials = 0;
    for (Index first = begin; first < end; first += kMaxGroupBoards) {
      const Group group{breeder, first, std::min(first + kMaxGroupBoards, end)};
      plan_matings(group, parents, fewest);
      cross(group, parents, children);
      mutate(group, children);
      if (layout_->local_search > 0) trials += improve(group, children, stop);
      score_all(first, group.last, children, stop);
    }
    return trials;
  }

  [[gnu::flatten]] void score_all(Index begin, Index end, Individuals<Gene> boards,
                                  const std::stop_token& stop) {
    if constexpr (kHasByteGenes) {
      if (score_by_pairs_ && fills_vectors(end - begin)) {
        score_group({boards.genome(begin), end - begin, genes_, boards.stride},
                    boards.conflicts + begin);
        return;
      }
    }
    for (Index index = begin; index < end; ++index)
      boards.conflicts[index] = score(boards.genome(index), stop);
  }

 private:
  static constexpr bool kHasByteGenes = sizeof(Gene) == 1;
  using Team = CpuTeam<std::conditional_t<sizeof(Gene) == 4, std::uint8_t, Index>>;

  /// With fewer boards than this, scalar code is faster than vectors.
  static constexpr Index kMinGroupBoards = 16;
  static constexpr Index kLargestCachedPopulation = 1 << 16;
  /// Comparing all the pairs of a million queens takes a minute, so `stop` is polled after
  /// this many row distances.
  static constexpr Index kDistancesAtOnce = 4096;
  /// A visit may pass over every row, which takes up to milliseconds.
  static constexpr Index kVisitsAtOnce = 64;

  /// Individuals [`first`, `last`).
  struct Group {
    CpuBreeder breeder;
    Index first;
    Index last;

    [[nodiscard]] Index size() const { return last - first; }
    [[nodiscard]] Index matings() const { return (size() + 1) / 2; }
  };

  Team team() { return {{cells_.data()}}; }

  [[nodiscard]] bool fills_vectors(Index boards) const {
    return has_vectors_ && boards >= kMinGroupBoards;
  }

  /// Siblings share the streams of their mating and their crossover.
  void open_streams(const Group& group, Purpose purpose, Index shared_words) {
    const bool by_mating = purpose == Purpose::mating || purpose == Purpose::crossover;
    const Rules& rules = group.breeder.rules();
    philox_.open(rules.seed,
                 first_counter(rules, group.breeder.generation(),
                               by_mating ? group.first / 2 : group.first, purpose),
                 by_mating ? group.matings() : group.size(), shared_words);
  }

  // The steps below inline all their calls, and work on a copy of the group. Otherwise each store
  // of a byte, which might alias anything, would make the compiler load the settings again.

  [[gnu::flatten]] void shuffle(const Group group, Individuals<Gene> population) {
    open_streams(group, Purpose::start, PhiloxTable::kMaxSharedWords);
    for (Index index = group.first; index < group.last; ++index)
      group.breeder.make_initial_board(team(), index, population.genome(index));
  }

  [[gnu::flatten]] void plan_matings(const Group group, Individuals<Gene> parents,
                                     Conflicts fewest) {
    open_streams(group, Purpose::mating, kMaxLaneEntrants + 4);
    const Rules& rules = group.breeder.rules();
    Matings::Lanes is_unplanned;
    is_unplanned.fill(1);
    if (kHasByteGenes && genes_ > 1 && group.size() >= kMinGroupBoards &&
        rules.selection == Selection::tournament && layout_->tournament <= kMaxLaneEntrants) {
      is_unplanned = plan_in_lanes(*layout_, rules, parents.conflicts,
                                   philox_.rows(layout_->tournament + kCrossoverWords), matings_);
    }
    for (Index i = 0, count = group.matings(); i < count; ++i) {
      if (is_unplanned[i] != 0)
        matings_.set(i,
                     group.breeder.plan_mating(group.first + (2 * i), {parents.conflicts, fewest}));
    }
    const Index last_gene = genes_ - 1;
    for (Index i = 0; layout_->population > kLargestCachedPopulation && i < group.matings(); ++i) {
      for (const Index parent : {matings_.first[i], matings_.second[i]}) {
        __builtin_prefetch(parents.genome(parent));
        __builtin_prefetch(parents.genome(parent) + last_gene);
      }
    }
  }

  [[gnu::flatten]] void cross(const Group group, Individuals<Gene> parents,
                              Individuals<Gene> children) {
    open_streams(group, Purpose::crossover, 4);
    const Crossover crossover = group.breeder.rules().crossover;
    if constexpr (kHasByteGenes) {
      if (fills_vectors(group.size())) {
        describe(group, parents);
        cross_group(crossover, lanes_,
                    {children.genome(group.first), group.size(), genes_, children.stride});
        return;
      }
    }
    for (Index child = group.first; child < group.last; ++child) {
      const Mating mating = matings_[(child - group.first) / 2];
      const CrossoverGenomes<Gene> genomes{parents.genome(mating.first_parent(child)),
                                           parents.genome(mating.second_parent(child)),
                                           children.genome(child), genes_};
      if (crossover == Crossover::cycle && child % 2 == 1) {
        complement_sibling(team(), genomes, children.genome(child - 1));
      } else {
        group.breeder.cross(team(), child, mating, genomes);
      }
    }
  }

  void describe(const Group& group, Individuals<Gene> parents) {
    const Rules& rules = group.breeder.rules();
    // Lanes beyond the last mating hold earlier ones, or zeros, whose parents exist too.
    for (std::size_t i = 0; i < kMatingLanes; ++i) {
      lanes_.parents[2 * i] = parents.genome(matings_.first[i]);
      lanes_.parents[(2 * i) + 1] = parents.genome(matings_.second[i]);
    }
    for (std::size_t i = 0; i < kMatingLanes; ++i) {
      lanes_.crosses[i] = for_both_siblings(matings_.crosses[i]);
      lanes_.begin[i] = for_both_siblings(matings_.begin[i]);
      lanes_.end[i] = for_both_siblings(matings_.end[i]);
    }
    if (rules.crossover != Crossover::uniform && rules.crossover != Crossover::multi) return;
    if (rules.crossover == Crossover::multi) std::fill_n(lanes_.cuts.begin(), genes_, ByMating{});
    for (Index i = 0; i < group.matings(); ++i) {
      auto random = group.breeder.crossover_random(group.first + (2 * i));
      if (rules.crossover == Crossover::uniform) {
        lanes_.set_gaps(i, random.block(0));
      } else if (matings_[i].crosses) {
        draw_cuts(genes_, rules.cuts, random, CutsOfMating{&lanes_, i});
      }
    }
  }

  [[gnu::flatten]] void mutate(const Group group, Individuals<Gene> children) {
    open_streams(group, Purpose::mutation,
                 group.breeder.rules().mutation == Mutation::bitwise ? 8 : 4);
    // Listing the mutants first saves an unpredictable branch for each child.
    std::array<Index, kMaxGroupBoards> mutants;
    Index count = 0;
    for (Index child = group.first; child < group.last; ++child) {
      mutants[count] = child;
      count += group.breeder.mutates(child) ? 1 : 0;
    }
    for (const Index child : std::span(mutants).first(count))
      group.breeder.mutate(team(), child, children.genome(child));
    for (Index child = group.first; layout_->constraints.fixed > 0 && child < group.last; ++child)
      group.breeder.restore_fixed(team(), children.genome(child));
  }

  /// Runs the local searches, and returns their trials. For a million queens each takes seconds.
  std::uint64_t improve(const Group& group, Individuals<Gene> children,
                        const std::stop_token& stop) {
    open_streams(group, Purpose::local_search, 4);
    std::uint64_t trials = 0;
    for (Index child = group.first; child < group.last; ++child) {
      auto search = group.breeder.start_search(child);
      Diagonals<Team>(team(), genes_).tally(team(), children.genome(child));
      for (Index visits = 1; !search.is_over(); ++visits) {
        search.visit(team(), children.genome(child), layout_->constraints);
        if (visits % kVisitsAtOnce == 0 && stop.stop_requested()) return 0;
      }
      trials += search.trials_made();
    }
    return trials;
  }

  Conflicts score(const Gene* genome, const std::stop_token& stop) {
    Conflicts conflicts = 0;
    if (!score_by_pairs_) {
      with_tally(team(), *layout_, genome,
                 [&](const auto& /*diagonals*/, Conflicts tallied) { conflicts = tallied; });
      return conflicts;
    }
    // Vectors read past the end, where another thread may be writing the next genome.
    std::copy_n(genome, genes_, padded_.begin());
    for (Index nearest = 1; nearest < genes_ && (nearest == 1 || !stop.stop_requested());
         nearest += kDistancesAtOnce) {
      conflicts += conflicts_by_pairs(padded_.data(), genes_, nearest,
                                      std::min(genes_, nearest + kDistancesAtOnce));
    }
    return conflicts;
  }

  PhiloxTable philox_;
  const Layout* layout_;
  Index genes_;
  bool score_by_pairs_;
  bool has_vectors_;
  std::vector<Index> cells_;
  std::vector<Gene> padded_;
  Matings matings_{};
  GroupMatings lanes_{};
};

}  // namespace nqueens::genetic
