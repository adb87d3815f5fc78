// Each crossover makes one child, a permutation, from two. Swapping the parents gives its sibling.
#pragma once

#include "nqueens/detail/genetic/rules.hpp"
#include "nqueens/detail/genetic/team.hpp"

namespace nqueens::detail {

template <class Gene>
struct Family {
  const Gene* first;
  const Gene* second;
  Gene* child;
  Index genes;
};

/// The first parent up to `cut`; then the second's unused genes, in order from `cut` and round.
template <class Team, class Gene>
NQUEENS_HOST_DEVICE void cut_and_fill(const Team& team, const Family<Gene> family, Index cut) {
  auto* unused = team.cells;
  team.for_each(0, family.genes, [=](Index i) { unused[family.first[i]] = i < cut ? 0 : 1; });
  copy(team, family.first, cut, family.child);
  const auto offered = [=](Index i) { return family.second[wrap(cut + i, family.genes)]; };
  team.scan(
      family.genes, [=](Index i) { return unused[offered(i)] != 0; },
      [=](Index i, bool taken, Index before) {
        // Alone, writing what a later gene will overwrite beats a branch that cannot be predicted.
        if (Team::kAlone ? cut + before < family.genes : taken)
          family.child[cut + before] = offered(i);
      });
}

/// Partially mapped crossover: the second parent's genes from `begin` to `end`, and elsewhere the
/// first's, each mapped through the segment until it is not in it.
template <class Team, class Gene>
NQUEENS_HOST_DEVICE void partially_map(const Team& team, const Family<Gene> family, Index begin,
                                       Index end) {
  using Cell = Team::Cell;
  Cell* place = team.cells;
  if constexpr (Team::kAlone) {
    // Swapping each gene of the segment into place gives the same child with no branch.
    copy(team, family.first, family.genes, family.child);
    team.for_each(0, family.genes, [=](Index i) { place[family.first[i]] = static_cast<Cell>(i); });
    team.for_each(begin, end, [=](Index i) {
      const Gene incoming = family.second[i];
      const Gene outgoing = family.child[i];
      const Cell vacated = place[incoming];
      family.child[vacated] = outgoing;
      family.child[i] = incoming;
      place[outgoing] = vacated;
    });
  } else {
    const auto in_segment = [=](Index i) { return i >= begin && i < end; };
    team.for_each(0, family.genes, [=](Index i) { place[family.second[i]] = i; });
    team.for_each(0, family.genes, [=](Index i) {
      Gene gene = in_segment(i) ? family.second[i] : family.first[i];
      while (!in_segment(i) && in_segment(place[gene])) gene = family.first[place[gene]];
      family.child[i] = gene;
    });
  }
}

/// Gives the child's missing values, in the first parent's order, to the places that repeat one.
template <class Team, class Gene>
NQUEENS_HOST_DEVICE void repair(const Team& team, const Family<Gene> family) {
  const Index nowhere = family.genes;
  auto* first_place = team.cells;
  auto* missing = team.cells + family.genes;
  fill(team, first_place, family.genes, nowhere);
  team.for_each(0, family.genes, [=](Index i) { Team::lower(first_place[family.child[i]], i); });
  team.scan(
      family.genes, [=](Index i) { return first_place[family.first[i]] == nowhere; },
      [=](Index i, bool is_missing, Index before) {
        if (Team::kAlone || is_missing) missing[before] = family.first[i];
      });
  team.scan(
      family.genes, [=](Index i) { return first_place[family.child[i]] != i; },
      [=](Index i, bool repeats, Index before) {
        const auto replacement = static_cast<Gene>(missing[before]);
        family.child[i] = repeats ? replacement : family.child[i];
      });
}

/// Changes parent at each of `cuts` distinct random places, and repairs.
template <class Team, class Gene, class Random>
NQUEENS_HOST_DEVICE void multi_cut(const Team& team, const Family<Gene> family, Index cuts,
                                   Random random) {
  auto* cut_after = team.cells;
  fill(team, cut_after, family.genes, 0);
  team.once([&] {
    // Floyd's method: a uniform subset, with one draw for each member.
    for (Index last = family.genes - 1 - cuts; last < family.genes - 1; ++last) {
      const Index drawn = random.below(last + 1);
      cut_after[cut_after[drawn] == 0 ? drawn : last] = 1;
    }
  });
  team.scan(
      family.genes, [=](Index i) { return cut_after[i] != 0; },
      [=](Index i, bool /*cut*/, Index cuts_before) {
        family.child[i] = (cuts_before % 2 == 0 ? family.first : family.second)[i];
      });
  repair(team, family);
}

}  // namespace nqueens::detail
