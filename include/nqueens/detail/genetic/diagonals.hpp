// How many queens stand on each diagonal. That gives a permutation's conflicts in O(N), and the
// effect of an exchange in O(1).
#pragma once

#include <cstdint>

#include "nqueens/detail/genetic/mutation.hpp"
#include "nqueens/detail/genetic/rules.hpp"
#include "nqueens/detail/genetic/team.hpp"

namespace nqueens::detail {

template <class Team>
class Diagonals {
 public:
  NQUEENS_HOST_DEVICE Diagonals(const Team& team, Index size) : cells_(team.cells), size_(size) {}

  /// Counts the queens afresh, and returns their conflicts.
  template <class Gene>
  NQUEENS_HOST_DEVICE Conflicts tally(const Team& team, const Gene* genes) const {
    fill(team, cells_, kCellsPerGene * size_, 0);
    // Each queen conflicts with those that came to its diagonals before it.
    return team.sum(size_, [*this, genes](Index row) {
      const Index column = genes[row];
      return Index{Team::increment(rising(row, column))} + Team::increment(falling(row, column));
    });
  }

  template <class Gene>
  [[nodiscard]] NQUEENS_HOST_DEVICE bool is_attacked(const Gene* genes, Index row) const {
    return queens_through(row, genes[row]) > 2;
  }

  /// Whether exchanging two rows' columns would leave fewer conflicts.
  template <class Gene>
  [[nodiscard]] NQUEENS_HOST_DEVICE bool exchange_helps(const Gene* genes, Index a, Index b) const {
    const Index a_column = genes[a];
    const Index b_column = genes[b];
    // Two queens that attack each other still do afterwards, but `before` has counted that twice.
    const bool rivals = a + a_column == b + b_column || a + b_column == b + a_column;
    const Index before = queens_through(a, a_column) + queens_through(b, b_column) - 4;
    return queens_through(a, b_column) + queens_through(b, a_column) + (rivals ? 2 : 0) < before;
  }

  template <class Gene>
  NQUEENS_HOST_DEVICE void exchange_rows(Gene* genes, Index a, Index b) const {
    move(a, genes[a], genes[b]);
    move(b, genes[b], genes[a]);
    exchange(genes, a, b);
  }

 private:
  using Cell = Team::Cell;

  [[nodiscard]] NQUEENS_HOST_DEVICE Cell& rising(Index row, Index column) const {
    return cells_[row + column];
  }

  [[nodiscard]] NQUEENS_HOST_DEVICE Cell& falling(Index row, Index column) const {
    return cells_[(3 * size_) + column - row];
  }

  [[nodiscard]] NQUEENS_HOST_DEVICE Index queens_through(Index row, Index column) const {
    return Index{rising(row, column)} + falling(row, column);
  }

  NQUEENS_HOST_DEVICE void move(Index row, Index from, Index to) const {
    --rising(row, from);
    --falling(row, from);
    ++rising(row, to);
    ++falling(row, to);
  }

  Cell* cells_;
  Index size_;
};

}  // namespace nqueens::detail
