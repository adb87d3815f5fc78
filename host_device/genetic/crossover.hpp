// The crossover operators. Each makes one child, a permutation, from two parents. Calling it again
// with the parents swapped gives the sibling.
#pragma once

#include <utility>

#include "host_device/genetic/rules.hpp"
#include "host_device/genetic/team.hpp"

// A team's cells are a pointer for some teams only.
// NOLINTBEGIN(readability-qualified-auto)
namespace nqueens::genetic {

/// The two parents and the child of one crossover, each of `genes` genes.
template <class Gene>
struct CrossoverGenomes {
  const Gene* first;
  const Gene* second;
  Gene* child;
  Index genes;
};

/// The random choices of one crossover. Both siblings get the same ones.
template <class Random>
struct CrossoverChoices {
  Index begin;  ///< The segment, for an operator whose row in operators.hpp asks for one.
  Index end;
  Index cuts;
  Random random;  ///< For any other choice.
};

/// Lists the genes that pass, in order. A serial team returns their number, and writes one more:
/// storing every gene, and letting the next overwrite it, is faster than an unpredictable branch.
template <class Team, class Gene, class Test>
NQUEENS_HOST_DEVICE Index list_genes(const Team& team, const Gene* genes, Index count, Test passes,
                                     CellsOf<Team> list) {
  Index listed = 0;
  team.scan(
      count, [=](Index i) { return passes(genes[i]); },
      [=, &listed](Index i, bool is_listed, Index before) {
        if (Team::kSerial || is_listed) list[before] = genes[i];
        listed = before + (is_listed ? 1 : 0);
      });
  return listed;
}

/// Order crossover (OX). It keeps the first parent's segment. The unused genes follow in the second
/// parent's order, starting at the segment's end and wrapping round:
///
///   first   0 1 2 | 3 4 5 6 | 7 8
///   second  8 2 6 | 7 1 5 4 | 0 3
///   child   2 7 1 | 3 4 5 6 | 0 8
template <class Team, class Gene, class Choices>
NQUEENS_HOST_DEVICE void order_crossover(const Team& team, const CrossoverGenomes<Gene> genomes,
                                         const Choices& choices) {
  const Index end = choices.end;
  const Index kept = end - choices.begin;
  const auto unused = flags_of(team);
  team.for_each(0, genomes.genes, [=, begin = choices.begin](Index i) {
    unused[genomes.first[i]] = i - begin < kept ? 0 : 1;
  });
  copy(team, genomes.first, end, genomes.child);
  if constexpr (Team::kSerial) {
    // Listing the unused genes first leaves no wrapping in the loops.
    const CellsOf<Team> listed = team.cells + genomes.genes;
    const auto is_unused = [=](Gene gene) { return unused[gene] != 0; };
    const Index after = genomes.genes - end;
    const Index count = list_genes(team, genomes.second + end, after, is_unused, listed);
    list_genes(team, genomes.second, end, is_unused, listed + count);
    team.for_each(0, after,
                  [=](Index i) { (genomes.child + end)[i] = static_cast<Gene>(listed[i]); });
    team.for_each(0, choices.begin,
                  [=](Index i) { genomes.child[i] = static_cast<Gene>((listed + after)[i]); });
  } else {
    const auto offered = [=](Index i) { return genomes.second[wrap(end + i, genomes.genes)]; };
    team.scan(
        genomes.genes, [=](Index i) { return unused[offered(i)] != 0; },
        [=](Index i, bool taken, Index before) {
          if (taken) genomes.child[wrap(end + before, genomes.genes)] = offered(i);
        });
  }
}

/// Partially mapped crossover (PMX). The child has the second parent's genes in [`begin`, `end`)
/// and the first parent's elsewhere. A gene that the segment already holds is replaced by following
/// the segment's columns from the second parent to the first:
///
///   first   8 2 6 | 7 1 5 4 | 0 3
///   second  0 1 2 | 3 4 5 6 | 7 8
///   child   8 2 1 | 3 4 5 6 | 0 7     6 -> 4 -> 1, and 3 -> 7
template <class Team, class Gene, class Choices>
NQUEENS_HOST_DEVICE void partially_map(const Team& team, const CrossoverGenomes<Gene> genomes,
                                       const Choices& choices) {
  using Cell = Team::Cell;
  const Index begin = choices.begin;
  const Index end = choices.end;
  const CellsOf<Team> position = team.cells;
  if constexpr (Team::kSerial) {
    // Swapping each gene of the segment into place gives the same child with no branch.
    copy(team, genomes.first, genomes.genes, genomes.child);
    invert(team, genomes.first, genomes.genes, position);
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
    invert(team, genomes.second, genomes.genes, position);
    team.for_each(0, genomes.genes, [=](Index i) {
      Gene gene = in_segment(i) ? genomes.second[i] : genomes.first[i];
      while (!in_segment(i) && in_segment(position[gene])) gene = genomes.first[position[gene]];
      genomes.child[i] = gene;
    });
  }
}

/// Gives the child's gaps the genes that it lacks, in the order that they have in `donor`. It uses
/// cells N to 3N. A serial team asks `is_gap` once for each position, in order, before any `lacks`.
template <class Team, class Gene, class Lacks, class IsGap>
NQUEENS_HOST_DEVICE void fill_gaps(const Team& team, const CrossoverGenomes<Gene> genomes,
                                   const Gene* donor, Lacks lacks, IsGap is_gap) {
  const CellsOf<Team> missing = team.cells + genomes.genes;
  if constexpr (Team::kSerial) {
    const CellsOf<Team> gaps = missing + genomes.genes;
    team.scan(genomes.genes, is_gap, [=](Index i, bool /*gap*/, Index before) {
      gaps[before] = static_cast<Team::Cell>(i);
    });
    team.for_each(0, list_genes(team, donor, genomes.genes, lacks, missing),
                  [=](Index i) { genomes.child[gaps[i]] = static_cast<Gene>(missing[i]); });
  } else {
    list_genes(team, donor, genomes.genes, lacks, missing);
    team.scan(genomes.genes, is_gap, [=](Index i, bool gap, Index before) {
      if (gap) genomes.child[i] = static_cast<Gene>(missing[before]);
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
  if constexpr (Team::kSerial) {
    const auto is_present = flags_of(team);
    fill(team, is_present, genomes.genes, 0);
    fill_gaps(
        team, genomes, genomes.first, [=](Gene gene) { return is_present[gene] == 0; },
        [=](Index i) { return std::exchange(is_present[genomes.child[i]], 1) != 0; });
  } else {
    // For each value, N minus its first position; or 0 if it is absent.
    const auto earliest = team.cells;
    fill(team, earliest, genomes.genes, 0);
    team.for_each(0, genomes.genes,
                  [=](Index i) { Team::store_max(earliest[genomes.child[i]], genomes.genes - i); });
    fill_gaps(
        team, genomes, genomes.first, [=](Gene gene) { return earliest[gene] == 0; },
        [=](Index i) { return earliest[genomes.child[i]] != genomes.genes - i; });
  }
}

/// Sets `count` of the flags 0 to N-2, which must start clear. This is Floyd's algorithm: it gives
/// a uniformly random subset, with one draw for each element.
template <class Flags, class Random>
NQUEENS_HOST_DEVICE void draw_cuts(Index genes, Index count, Random& random, Flags cut_after) {
  for (Index last = genes - 1 - count; last < genes - 1; ++last) {
    const Index drawn = random.below(last + 1);
    cut_after[cut_after[drawn] == 0 ? drawn : last] = 1;
  }
}

/// Multi-point crossover: switches parent at `cuts` distinct random positions, then repairs.
template <class Team, class Gene, class Choices>
NQUEENS_HOST_DEVICE void multi_cut(const Team& team, const CrossoverGenomes<Gene> genomes,
                                   Choices choices) {
  const auto cut_after = flags_of(team);
  fill(team, cut_after, genomes.genes, 0);
  team.once([&] { draw_cuts(genomes.genes, choices.cuts, choices.random, cut_after); });
  if constexpr (Team::kSerial) {
    bool is_first = true;
    for (Index begin = 0; begin < genomes.genes; is_first = !is_first) {
      const Index end = begin + 1 + team.find_first(genomes.genes - 1 - begin, [=](Index i) {
        return (cut_after + begin)[i] != 0;
      });
      const Gene* parent = is_first ? genomes.first : genomes.second;
      team.for_each(std::exchange(begin, end), end, [=](Index i) { genomes.child[i] = parent[i]; });
    }
  } else {
    team.scan(
        genomes.genes, [=](Index i) { return cut_after[i] != 0; },
        [=](Index i, bool /*cut*/, Index cuts_before) {
          genomes.child[i] = (cuts_before % 2 == 0 ? genomes.first : genomes.second)[i];
        });
  }
  repair(team, genomes);
}

/// Uniform order-based crossover. Each position keeps the first parent's gene with probability 1/2,
/// and the gaps take the other genes in the second parent's order:
///
///   first   0 1 2 3 4 5 6 7 8
///   kept    0 . . 3 4 . . 7 .
///   second  8 2 6 7 1 5 4 0 3
///   child   0 8 2 3 4 6 1 7 5
template <class Team, class Gene, class Choices>
NQUEENS_HOST_DEVICE void uniform_crossover(const Team& team, const CrossoverGenomes<Gene> genomes,
                                           const Choices& choices) {
  constexpr Index kBitsPerBlock = 128;
  const auto is_dropped = flags_of(team);  // By gene.
  // Position i takes bit i of the random stream.
  team.for_each(0, (genomes.genes + kBitsPerBlock - 1) / kBitsPerBlock, [&](Index block) {
    Index i = block * kBitsPerBlock;
    for (Index bits : choices.random.block(block)) {
      NQUEENS_ROLLED_ON_DEVICE
      for (const Index end = std::min(i + 32, genomes.genes); i < end; ++i, bits >>= 1)
        is_dropped[genomes.first[i]] = bits & 1;
    }
  });
  copy(team, genomes.first, genomes.genes, genomes.child);
  const auto lacks = [=](Gene gene) { return is_dropped[gene] != 0; };
  fill_gaps(team, genomes, genomes.second, lacks, [=](Index i) { return lacks(genomes.first[i]); });
}

}  // namespace nqueens::genetic
// NOLINTEND(readability-qualified-auto)
