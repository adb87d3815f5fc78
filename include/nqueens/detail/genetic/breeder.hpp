// Makes one island's individuals for one generation: selection, crossover, mutation and local
// search. The CPU and the GPU both compile this code. Children 2k and 2k+1 are siblings: they have
// the same parents, in opposite order.
#pragma once

#include <algorithm>

#include "nqueens/detail/genetic/crossover.hpp"
#include "nqueens/detail/genetic/local_search.hpp"
#include "nqueens/detail/genetic/mutation.hpp"
#include "nqueens/detail/genetic/random.hpp"
#include "nqueens/detail/genetic/rules.hpp"
#include "nqueens/detail/genetic/team.hpp"

namespace nqueens::detail {

/// The random choices that two siblings share. Parents are indices into the island's population.
struct Mating {
  Index winner = 0;
  Index runner_up = 0;
  bool crosses = false;
  Index begin = 0;  ///< The cut, or the start of the segment.
  Index end = 0;

  [[nodiscard]] constexpr Index first_parent(Index child) const {
    return child % 2 == 0 ? winner : runner_up;
  }
  [[nodiscard]] constexpr Index second_parent(Index child) const { return first_parent(child + 1); }
};

/// `Philox` is the random number generator: `HostPhilox`, or `CurandPhilox` on a GPU.
template <class Philox>
class Breeder {
 public:
  /// `layout` must outlive the breeder.
  NQUEENS_HOST_DEVICE Breeder(const Layout& layout, const Rules& rules, Index generation)
      : layout_(&layout), rules_(rules), generation_(generation) {}

  /// Writes a uniformly random permutation, by the Fisher-Yates shuffle.
  template <class Team, class Gene>
  NQUEENS_HOST_DEVICE void make_initial_board(const Team& team, Index individual,
                                              Gene* genes) const {
    team.once([&] {
      Random<Philox> random = random_for(individual, Purpose::start);
      for (Index i = 0; i < layout_->genes; ++i) {
        genes[i] = static_cast<Gene>(i);
        exchange(genes, i, random.below(i + 1));
      }
    });
  }

  /// Chooses a child's parents and crossover points. `conflicts` are the scores of the population.
  NQUEENS_HOST_DEVICE Mating plan_mating(Index child, const Conflicts* conflicts) const {
    Random<Philox> random = random_for(child / 2, Purpose::mating);
    Mating mating = hold_tournament(conflicts, random);
    const Index genes = layout_->genes;
    mating.crosses = genes > 1 && random.happens(rules_.crossover_chance);
    if (mating.crosses && rules_.crossover == Crossover::cutfill) {
      mating.begin = 1 + random.below(genes - 1);
    } else if (mating.crosses && rules_.crossover == Crossover::pmx) {
      const Index one_end = random.below(genes + 1);
      const Index other_end = random.below_except(genes + 1, one_end);
      mating.begin = std::min(one_end, other_end);
      mating.end = std::max(one_end, other_end);
    }
    return mating;
  }

  /// Calls `visit` with each individual that `plan_mating` will draw, so that it can be prefetched.
  template <class Visit>
  void for_each_entrant(Index child, Visit visit) const {
    Random<Philox> random = random_for(child / 2, Purpose::mating);
    for (Index draw = 0; draw < layout_->tournament; ++draw)
      visit(random.below(layout_->population));
  }

  template <class Team, class Gene>
  NQUEENS_HOST_DEVICE void make_child(const Team& team, Index child, const Mating& mating,
                                      const CrossoverGenomes<Gene>& genomes) const {
    cross_and_mutate(team, child, mating, genomes);
    if (layout_->local_search > 0) start_search(child).run(team, genomes.child);
  }

  template <class Team, class Gene>
  NQUEENS_HOST_DEVICE void cross_and_mutate(const Team& team, Index child, const Mating& mating,
                                            const CrossoverGenomes<Gene>& genomes) const {
    if (!mating.crosses) {
      copy(team, genomes.first, genomes.genes, genomes.child);
    } else if (rules_.crossover == Crossover::pmx) {
      partially_map(team, genomes, mating.begin, mating.end);
    } else if (rules_.crossover == Crossover::cutfill) {
      cut_and_fill(team, genomes, mating.begin);
    } else {
      multi_cut(team, genomes, rules_.cuts, random_for(child / 2, Purpose::cuts));
    }
    team.once([&] { mutate(child, genomes.child); });
  }

  [[nodiscard]] NQUEENS_HOST_DEVICE LocalSearch<Random<Philox>> start_search(Index child) const {
    return {layout_->genes, layout_->local_search, random_for(child, Purpose::local_search)};
  }

 private:
  [[nodiscard]] NQUEENS_HOST_DEVICE Random<Philox> random_for(Index individual,
                                                              Purpose purpose) const {
    return {rules_, generation_, individual, purpose};
  }

  /// Draws with replacement, and keeps the best two distinct entrants. The earlier draw wins a tie.
  NQUEENS_HOST_DEVICE Mating hold_tournament(const Conflicts* conflicts,
                                             Random<Philox>& random) const {
    Index winner = random.below(layout_->population);
    Index runner_up = winner;
    Conflicts best_score = conflicts[winner];
    Conflicts second_score = ~Conflicts{0};
    for (Index draw = 1; draw < layout_->tournament; ++draw) {
      const Index entrant = random.below(layout_->population);
      // Conditional moves, because a branch on random scores cannot be predicted. A second draw of
      // the winner gets the worst possible score, so that it cannot also be the runner-up.
      const Conflicts score = conflicts[entrant] | (entrant == winner ? ~Conflicts{0} : 0);
      const Index challenger = score < second_score ? entrant : runner_up;
      runner_up = score < best_score ? winner : challenger;
      winner = score < best_score ? entrant : winner;
      second_score = std::min(second_score, std::max(score, best_score));
      best_score = std::min(score, best_score);
    }
    return {.winner = winner, .runner_up = runner_up};
  }

  template <class Gene>
  NQUEENS_HOST_DEVICE void mutate(Index child, Gene* genes) const {
    Random<Philox> random = random_for(child, Purpose::mutation);
    if (layout_->genes < 2 || !random.happens(rules_.mutation_chance)) return;
    if (rules_.mutation == Mutation::swap) {
      swap_mutation(genes, layout_->genes, random);
    } else {
      bitwise_mutation(genes, *layout_, random);
    }
  }

  const Layout* layout_;
  Rules rules_;
  Index generation_;
};

}  // namespace nqueens::detail
