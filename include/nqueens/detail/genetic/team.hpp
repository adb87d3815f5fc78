// The operators are written once, for a team of threads that work on one board together. A team is
// one CPU thread; or on a GPU, as boards grow, one thread, one block or many blocks.
//
// Every member makes every call, and sees all that the call wrote once it returns.
#pragma once

#include <algorithm>
#include <cstdint>

#include "nqueens/detail/genetic/rules.hpp"

namespace nqueens::detail {

/// A team has this many cells of working space for each gene. A cell can hold 0 to N.
inline constexpr Index kCellsPerGene = 4;

struct NoProbe {
  static constexpr void note() {}
};

/// The team of one. `Probe` hears of every trip round a loop, for the GPU cost model.
template <class CellType, class Probe = NoProbe>
struct Solo {
  using Cell = CellType;
  static constexpr bool kAlone = true;

  Cell* cells;

  /// Done by one member.
  template <class Action>
  NQUEENS_HOST_DEVICE void once(Action action) const {
    action();
  }

  template <class Visit>
  NQUEENS_HOST_DEVICE void for_each(Index begin, Index end, Visit visit) const {
    NQUEENS_ROLLED_ON_DEVICE
    for (Index i = begin; i < end; ++i) {
      Probe::note();
      visit(i);
    }
  }

  /// Calls `visit(i, is_marked(i), marked_before_i)`.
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
    std::uint64_t total = 0;
    for_each(0, count, [&](Index i) { total += term(i); });
    return total;
  }

  /// The least index that passes, or `count`.
  template <class Test>
  [[nodiscard]] NQUEENS_HOST_DEVICE Index find_first(Index count, Test passes) const {
    Index i = 0;
    while (i < count && !passes(i)) ++i;
    return i;
  }

  // Members may do these two to the same cell at once.
  NQUEENS_HOST_DEVICE static Cell increment(Cell& cell) { return cell++; }
  NQUEENS_HOST_DEVICE static void lower(Cell& cell, Index to) {
    cell = std::min(cell, static_cast<Cell>(to));
  }
};

// Both start at the beginning of the cells or of a genome, and a team's own version may run on to
// the end of a word.

template <class Team, class Value>
NQUEENS_HOST_DEVICE void fill(const Team& team, Value* values, Index count, Index value) {
  team.for_each(0, count, [=](Index i) { values[i] = static_cast<Value>(value); });
}

template <class Team, class Gene>
NQUEENS_HOST_DEVICE void copy(const Team& team, const Gene* from, Index count, Gene* to) {
  team.for_each(0, count, [=](Index i) { to[i] = from[i]; });
}

/// `index` from 0 to 2 x `count` - 1, brought below `count`.
constexpr Index wrap(Index index, Index count) { return index < count ? index : index - count; }

}  // namespace nqueens::detail
