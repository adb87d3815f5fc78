// The operators are written once, for a "team": the threads that work on one board together.
//
//   SerialTeam   one CPU thread               this file
//   ThreadTeam   one GPU thread, small N      cuda/genetic/thread_team.cuh
//   BlockTeam    one block, medium N          cuda/genetic/block_team.cuh
//   SpreadTeam   many blocks, large N         cuda/genetic/spread_team.cuh
//
// `SerialTeam` documents the interface. Every thread of a team must make every call. The next call
// sees all that the previous one wrote.
#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "host_device/genetic/rules.hpp"

namespace nqueens::genetic {

/// A team has this many cells of scratch space for each gene. A cell can hold 0 to N.
inline constexpr Index kCellsPerGene = 4;

struct NoProbe {
  static constexpr void note() {}
};

/// A team of one thread. `Probe` is told of each `for_each` iteration, for the GPU cost model.
/// `Cells` is a pointer, or acts as one under `[]`, `+` and `-`.
template <class CellType, class Probe = NoProbe, class Cells = CellType*>
struct SerialTeam {
  using Cell = CellType;
  static constexpr bool kSerial = true;

  Cells cells;

  /// Runs `action` on just one thread of the team.
  template <class Action>
  NQUEENS_HOST_DEVICE void once(Action action) const {
    action();
  }

  template <class Visit>
  NQUEENS_HOST_DEVICE void for_each(Index begin, Index end, Visit visit) const {
    NQUEENS_UNROLLED_ON_HOST
    for (Index i = begin; i < end; ++i) {
      Probe::note();
      visit(i);
    }
  }

  /// A prefix count: calls `visit(i, is_marked(i), the number of marked indices below i)`.
  template <class IsMarked, class Visit>
  NQUEENS_HOST_DEVICE void scan(Index count, IsMarked is_marked, Visit visit) const {
    Index before = 0;
    for_each(0, count, [&](Index i) {
      const bool marked = is_marked(i);
      visit(i, marked, before);
      before += marked ? 1 : 0;
    });
  }

  template <class Term>
  [[nodiscard]] NQUEENS_HOST_DEVICE std::uint64_t sum(Index count, Term term) const {
    // A GPU's thread has only small boards, and adds 32 bits in one instruction.
    std::conditional_t<std::is_pointer_v<Cells>, std::uint64_t, Index> total = 0;
    for_each(0, count, [&](Index i) { total += term(i); });
    return total;
  }

  /// The lowest index that passes, or `count` if none does.
  template <class Test>
  [[nodiscard]] NQUEENS_HOST_DEVICE Index find_first(Index count, Test passes) const {
    NQUEENS_UNROLLED_ON_HOST
    for (Index i = 0; i < count; ++i) {
      if (passes(i)) return i;
    }
    return count;
  }

  /// Returns the old value. In a team of many threads it is atomic, and there is also `store_max`.
  NQUEENS_HOST_DEVICE static Index increment(Cell& cell) {
    const Index old = cell;
    cell = static_cast<Cell>(old + 1);
    return old;
  }
};

template <class Team>
using CellsOf = decltype(Team::cells);

// `fill` and `copy` must start at the beginning of the cells or of a genome, because `ThreadTeam`
// overloads them to write 16 bytes at a time. Its versions may write up to 15 past `count`.

template <class Team, class Value>
NQUEENS_HOST_DEVICE void fill(const Team& team, Value* values, Index count, Index value) {
  team.for_each(0, count, [=](Index i) { values[i] = static_cast<Value>(value); });
}

template <class Team, class Gene>
NQUEENS_HOST_DEVICE void copy(const Team& team, const Gene* from, Index count, Gene* to) {
  team.for_each(0, count, [=](Index i) { to[i] = from[i]; });
}

/// Sets each gene's cell to its position.
template <class Team, class Gene>
NQUEENS_HOST_DEVICE void invert(const Team& team, const Gene* genes, Index count,
                                CellsOf<Team> position) {
  team.for_each(0, count, [=](Index i) { position[genes[i]] = static_cast<Team::Cell>(i); });
}

/// The first N cells, for values that are only 0 or 1. The CPU overloads it to use bytes for large
/// N.
template <class Team>
NQUEENS_HOST_DEVICE auto flags_of(const Team& team) {
  return team.cells;
}

template <class Gene>
NQUEENS_HOST_DEVICE void exchange(Gene* genes, Index a, Index b) {
  const Gene held = genes[a];
  genes[a] = genes[b];
  genes[b] = held;
}

/// `index` modulo `count`, for an `index` below 2 x `count`.
constexpr Index wrap(Index index, Index count) { return index < count ? index : index - count; }

}  // namespace nqueens::genetic
