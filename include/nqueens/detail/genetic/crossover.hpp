// The crossover operators. Each makes one child, a permutation, from two parents. Calling it again
// with the parents swapped gives the sibling.
#pragma once

#include "nqueens/detail/genetic/rules.hpp"
#include "nqueens/detail/genetic/team.hpp"

namespace nqueens::detail {

/// The two parents and the child of one crossover, each of `genes` genes.
template <class Gene>
struct CrossoverGenomes {
  const Gene* first;
  const Gene* second;
  Gene* child;
  Index genes;
};

/// Copies the first parent up to `cut`. The unused genes follow in the second parent's order,
/// starting at `cut` and wrapping round:
///
///   first   0 1 2 | 3 4 5 6 7 8
///   second  8 2 6 | 7 1 5 4 0 3
///   child   0 1 2 | 7 5 4 3 8 6
template <class Team, class Gene>
NQUEENS_HOST_DEVICE void cut_and_fill(const Team& team, const CrossoverGenomes<Gene> genomes,
                                      Index cut) {
  auto* unused = team.cells;
  team.for_each(0, genomes.genes, [=](Index i) { unused[genomes.first[i]] = i < cut ? 0 : 1; });
  copy(team, genomes.first, cut, genomes.child);
  const auto offered = [=](Index i) { return genomes.second[wrap(cut + i, genomes.genes)]; };
  team.scan(
      genomes.genes, [=](Index i) { return unused[offered(i)] != 0; },
      [=](Index i, bool taken, Index before) {
        // A serial team writes every gene, and a later one overwrites any that was not taken. That
        // is faster than an unpredictable branch.
        if (Team::kSerial ? cut + before < genomes.genes : taken)
          genomes.child[cut + before] = offered(i);
      });
}

/// Partially mapped crossover (PMX). The child has the second parent's genes in [`begin`, `end`)
/// and the first parent's elsewhere. A gene that the segment already holds is replaced by following
/// the segment's columns from the second parent to the first:
///
///   first   8 2 6 | 7 1 5 4 | 0 3
///   second  0 1 2 | 3 4 5 6 | 7 8
///   child   8 2 1 | 3 4 5 6 | 0 7     6 -> 4 -> 1, and 3 -> 7
template <class Team, class Gene>
NQUEENS_HOST_DEVICE void partially_map(const Team& team, const CrossoverGenomes<Gene> genomes,
                                       Index begin, Index end) {
  using Cell = Team::Cell;
  Cell* position = team.cells;
  if constexpr (Team::kSerial) {
    // Swapping each gene of the segment into place gives the same child with no branch.
    copy(team, genomes.first, genomes.genes, genomes.child);
    team.for_each(0, genomes.genes,
                  [=](Index i) { position[genomes.first[i]] = static_cast<Cell>(i); });
    team.for_each(begin, end, [=](Index i) {
      const Gene incoming = genomes.second[i];
      const Gene outgoing = genomes.child[i];
      const Cell vacated = position[incoming];
      genomes.child[vacated] = outgoing;
      genomes.child[i] = incoming;
      position[outgoing] = vacated;
    });
  } else {
    const auto in_segment = [=](Index i) { return i >= begin && i < end; };
    team.for_each(0, genomes.genes, [=](Index i) { position[genomes.second[i]] = i; });
    team.for_each(0, genomes.genes, [=](Index i) {
      Gene gene = in_segment(i) ? genomes.second[i] : genomes.first[i];
      while (!in_segment(i) && in_segment(position[gene])) gene = genomes.first[position[gene]];
      genomes.child[i] = gene;
    });
  }
}

/// Makes the child a permutation. The first copy of each value stays, and later copies are replaced
/// by the missing values, in the first parent's order. If that parent is 0 1 2 ... 8:
///
///   before  0 2 2 7 4 5 6 0 8
///   after   0 2 1 7 4 5 6 3 8
template <class Team, class Gene>
NQUEENS_HOST_DEVICE void repair(const Team& team, const CrossoverGenomes<Gene> genomes) {
  const Index absent = genomes.genes;
  auto* first_position = team.cells;
  auto* missing = team.cells + genomes.genes;
  fill(team, first_position, genomes.genes, absent);
  team.for_each(0, genomes.genes,
                [=](Index i) { Team::store_min(first_position[genomes.child[i]], i); });
  team.scan(
      genomes.genes, [=](Index i) { return first_position[genomes.first[i]] == absent; },
      [=](Index i, bool is_missing, Index before) {
        if (Team::kSerial || is_missing) missing[before] = genomes.first[i];
      });
  team.scan(
      genomes.genes, [=](Index i) { return first_position[genomes.child[i]] != i; },
      [=](Index i, bool repeats, Index before) {
        const auto replacement = static_cast<Gene>(missing[before]);
        genomes.child[i] = repeats ? replacement : genomes.child[i];
      });
}

/// Multi-point crossover: switches parent at `cuts` distinct random positions, then repairs.
template <class Team, class Gene, class Random>
NQUEENS_HOST_DEVICE void multi_cut(const Team& team, const CrossoverGenomes<Gene> genomes,
                                   Index cuts, Random random) {
  auto* cut_after = team.cells;
  fill(team, cut_after, genomes.genes, 0);
  team.once([&] {
    // Floyd's algorithm: a uniformly random subset, with one draw for each element.
    for (Index last = genomes.genes - 1 - cuts; last < genomes.genes - 1; ++last) {
      const Index drawn = random.below(last + 1);
      cut_after[cut_after[drawn] == 0 ? drawn : last] = 1;
    }
  });
  team.scan(
      genomes.genes, [=](Index i) { return cut_after[i] != 0; },
      [=](Index i, bool /*cut*/, Index cuts_before) {
        genomes.child[i] = (cuts_before % 2 == 0 ? genomes.first : genomes.second)[i];
      });
  repair(team, genomes);
}

}  // namespace nqueens::detail
