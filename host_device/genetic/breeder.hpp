// Makes one island's individuals for one generation: selection, crossover, mutation and local
// search. The CPU and the GPU both compile this code. Children 2k and 2k+1 are siblings: they have
// the same parents, in opposite order.
#pragma once

#include <array>

#include "host_device/genetic/local_search.hpp"
#include "host_device/genetic/operators.hpp"
#include "host_device/genetic/rules.hpp"
#include "host_device/genetic/streams.hpp"
#include "host_device/genetic/team.hpp"

namespace nqueens::genetic {

/// The random choices that two siblings share.
struct Mating {
  Parents parents;
  bool crosses = false;
  Index begin = 0;  ///< The segment. It is empty if there is no crossover.
  Index end = 0;

  [[nodiscard]] constexpr Index first_parent(Index child) const {
    return child % 2 == 0 ? parents.first : parents.second;
  }
  [[nodiscard]] constexpr Index second_parent(Index child) const { return first_parent(child + 1); }
};

/// The draws that follow those for the parents, on a board of two or more genes.
template <class Random>
NQUEENS_HOST_DEVICE Mating plan_crossover(Parents parents, Index genes, std::uint64_t chance,
                                          SegmentKind kind, Random& random) {
  const bool crosses = random.happens(chance);
  std::array<Index, 2> ends{};
  if (kind == SegmentKind::prefix) ends[1] = 1 + random.below(genes - 1);
  if (kind == SegmentKind::any) ends = random.ordered_pair(genes + 1);
  return {parents, crosses, crosses ? ends[0] : 0, crosses ? ends[1] : 0};
}

/// `Philox` is the random number generator: `HostPhilox`, `PhiloxTable*` or `CurandPhilox`.
template <class Philox>
class Breeder {
 public:
  /// `layout` must outlive the breeder.
  NQUEENS_HOST_DEVICE Breeder(const Layout& layout, const Rules& rules, Index generation,
                              Philox philox = {})
      : layout_(&layout), rules_(rules), generation_(generation), philox_(philox) {}

  [[nodiscard]] NQUEENS_HOST_DEVICE const Rules& rules() const { return rules_; }
  [[nodiscard]] Index generation() const { return generation_; }

  /// Puts the free columns in the free rows, uniformly at random, by the Fisher-Yates shuffle.
  template <class Team, class Gene>
  NQUEENS_HOST_DEVICE void make_initial_board(const Team& team, Index individual,
                                              Gene* genes) const {
    team.once([&] {
      Random<Philox> random = random_for(individual, Purpose::start);
      const Constraints board = layout_->constraints;
      const Index free_rows = layout_->free_rows();
      for (Index i = 0, count = layout_->genes; i < count; ++i) {
        genes[board.row(i)] = static_cast<Gene>(board.column(i));
        if (i < free_rows) exchange(genes, board.row(i), board.row(random.below(i + 1)));
      }
    });
  }

  /// Chooses a child's parents and its crossover's segment.
  [[nodiscard]] NQUEENS_HOST_DEVICE Mating plan_mating(Index child, IslandScores scores) const {
    Random<Philox> random = random_for(child / 2, Purpose::mating);
    Parents parents;
    with_operator(rules_.selection,
                  [&](auto select) { parents = select(*layout_, scores, random); });
    if (layout_->genes == 1) return {parents};
    return plan_crossover(parents, layout_->genes, rules_.crossover_chance,
                          operator_row(rules_.crossover).segment, random);
  }

  template <class Team, class Gene>
  NQUEENS_HOST_DEVICE void cross_and_mutate(const Team& team, Index child, const Mating& mating,
                                            const CrossoverGenomes<Gene>& genomes) const {
    cross(team, child, mating, genomes);
    mutate(team, child, genomes.child);
    restore_fixed(team, genomes.child);
  }

  template <class Team, class Gene>
  NQUEENS_HOST_DEVICE void cross(const Team& team, Index child, const Mating& mating,
                                 const CrossoverGenomes<Gene>& genomes) const {
    if (!mating.crosses) {
      copy(team, genomes.first, genomes.genes, genomes.child);
      return;
    }
    const CrossoverChoices<Random<Philox>> choices{mating.begin, mating.end, rules_.cuts,
                                                   crossover_random(child)};
    with_operator(rules_.crossover, [&](auto crossover) { crossover(team, genomes, choices); });
  }

  [[nodiscard]] NQUEENS_HOST_DEVICE Random<Philox> crossover_random(Index child) const {
    return random_for(child / 2, Purpose::crossover);
  }

  /// Whether `mutate` will draw a mutation.
  [[nodiscard]] bool mutates(Index child) const {
    return random_for(child, Purpose::mutation).happens(rules_.mutation_chance);
  }

  template <class Team, class Gene>
  NQUEENS_HOST_DEVICE void mutate(const Team& team, Index child, Gene* genes) const {
    Random<Philox> random = random_for(child, Purpose::mutation);
    if (layout_->free_rows() < 2 || !random.happens(rules_.mutation_chance)) return;
    with_operator(rules_.mutation, [&](auto mutation) { mutation(team, genes, *layout_, random); });
  }

  /// Swaps each fixed queen that the operators moved back into place.
  template <class Team, class Gene>
  NQUEENS_HOST_DEVICE void restore_fixed(const Team& team, Gene* genes) const {
    const Constraints board = layout_->constraints;
    if (board.fixed == 0) return;
    const CellsOf<Team> row_of = team.cells;
    invert(team, genes, board.side, row_of);
    team.once([=] {
      for (Index i = board.side - board.fixed; i < board.side; ++i) {
        const auto stray = row_of[board.column(i)];
        row_of[genes[board.row(i)]] = stray;
        exchange(genes, board.row(i), stray);
      }
    });
  }

  [[nodiscard]] NQUEENS_HOST_DEVICE LocalSearch<Random<Philox>> start_search(Index child) const {
    return {layout_->genes, layout_->local_search, random_for(child, Purpose::local_search)};
  }

 private:
  [[nodiscard]] NQUEENS_HOST_DEVICE Random<Philox> random_for(Index individual,
                                                              Purpose purpose) const {
    return {rules_.seed, first_counter(rules_, generation_, individual, purpose), philox_};
  }

  const Layout* layout_;
  Rules rules_;
  Index generation_;
  [[no_unique_address]] Philox philox_;
};

}  // namespace nqueens::genetic
