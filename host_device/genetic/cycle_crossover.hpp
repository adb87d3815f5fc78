// Cycle crossover (CX). Going from a position to where the first parent has the second's gene, and
// so on, leads round a cycle. The cycles, in the order of their lowest positions, are taken from
// each parent in turn:
//
//   first   0 1 2 3 4 5 6 7 8
//   second  8 2 6 7 1 5 4 0 3
//   cycle   a b b a b c b a a
//   child   0 2 6 3 1 5 4 7 8
#pragma once

#include <algorithm>

#include "host_device/genetic/crossover.hpp"

namespace nqueens::genetic {

// The next two functions expect cell i to hold the position that follows i in its cycle.

/// For one thread.
template <class Team, class Gene>
NQUEENS_HOST_DEVICE void walk_cycles(const Team& team, const CrossoverGenomes<Gene> genomes) {
  const CellsOf<Team> next = team.cells;
  const auto visited = static_cast<Team::Cell>(genomes.genes);
  const Gene* parent = genomes.first;
  for (Index start = 0; start < genomes.genes; ++start) {
    if (next[start] == visited) continue;
    for (Index i = start, after = next[i]; after != visited; i = after, after = next[i]) {
      genomes.child[i] = parent[i];
      next[i] = visited;
    }
    parent = parent == genomes.first ? genomes.second : genomes.first;
  }
}

/// For many threads, by pointer jumping. Each position keeps the lowest position among the next k
/// of its cycle, and each round doubles k. A round reads one half of the cells and writes the
/// other.
template <class Team, class Gene>
NQUEENS_HOST_DEVICE void jump_round_cycles(const Team& team, const CrossoverGenomes<Gene> genomes) {
  const Index count = genomes.genes;
  Index* next = team.cells;
  Index* spare = team.cells + (2 * count);
  const auto lowest = [count](Index* cells) { return cells + count; };
  team.for_each(0, count, [=](Index i) { lowest(next)[i] = i; });
  for (Index known = 1; known < count; known *= 2) {
    team.for_each(0, count, [=](Index i) {
      spare[i] = next[next[i]];
      lowest(spare)[i] = std::min(lowest(next)[i], lowest(next)[next[i]]);
    });
    Index* const written = spare;
    spare = next;
    next = written;
  }
  const Index* start = lowest(next);
  Index* cycle_number = spare;
  team.scan(
      count, [=](Index i) { return start[i] == i; },
      [=](Index i, bool /*starts*/, Index before) { cycle_number[i] = before; });
  team.for_each(0, count, [=](Index i) {
    genomes.child[i] = (cycle_number[start[i]] % 2 == 0 ? genomes.first : genomes.second)[i];
  });
}

template <class Team, class Gene, class Choices>
NQUEENS_HOST_DEVICE void cycle_crossover(const Team& team, const CrossoverGenomes<Gene> genomes,
                                         const Choices& /*choices*/) {
  const CellsOf<Team> next = team.cells;
  const CellsOf<Team> position = team.cells + (2 * genomes.genes);
  invert(team, genomes.first, genomes.genes, position);
  team.for_each(0, genomes.genes, [=](Index i) { next[i] = position[genomes.second[i]]; });
  if constexpr (Team::kSerial) {
    walk_cycles(team, genomes);
  } else {
    jump_round_cycles(team, genomes);
  }
}

/// Siblings have the same cycles, so one takes from each position the gene that the other left.
template <class Team, class Gene>
void complement_sibling(const Team& team, const CrossoverGenomes<Gene> genomes,
                        const Gene* sibling) {
  team.for_each(0, genomes.genes, [=](Index i) {
    genomes.child[i] = static_cast<Gene>(genomes.first[i] ^ genomes.second[i] ^ sibling[i]);
  });
}

}  // namespace nqueens::genetic
