// The number of queens on each diagonal, called the tally. It gives a permutation's conflicts in
// O(N), and the effect of exchanging two rows in O(1). The counts are in a team's 4N cells:
//
//   cells 0 to 2N-2       rising diagonals, at row + column
//   cells 2N+1 to 4N-1    falling diagonals, at 3N + column - row
#pragma once

#include <cstdint>

#include "host_device/genetic/rules.hpp"
#include "host_device/genetic/team.hpp"

namespace nqueens::genetic {

template <class Team>
class Diagonals {
 public:
  NQUEENS_HOST_DEVICE Diagonals(const Team& team, Index size, Constraints constraints = {})
      : cells_(team.cells), size_(size), constraints_(constraints) {}

  /// Rebuilds the counts from `genes`, and returns the board's conflicts.
  template <class Gene>
  NQUEENS_HOST_DEVICE Conflicts tally(const Team& team, const Gene* genes) const {
    fill(team, cells_, kCellsPerGene * size_, 0);
    // Each queen conflicts with every queen already counted on its two diagonals.
    return team.sum(size_, [*this, genes](Index row) {
      const Index column = genes[row];
      return Team::increment(rising(row, column)) + Team::increment(falling(row, column)) +
             constraints_.penalty(row, column);
    });
  }

  /// A queen on a blocked square counts as attacked. A fixed one never does, as it cannot move.
  template <class Gene>
  [[nodiscard]] NQUEENS_HOST_DEVICE bool is_attacked(const Gene* genes, Index row) const {
    return queens_through(row, genes[row]) > 2 && !constraints_.is_fixed(row);
  }

  /// Whether exchanging the columns of a free row and any other would leave fewer conflicts.
  template <class Gene>
  [[nodiscard]] NQUEENS_HOST_DEVICE bool exchange_helps(const Gene* genes, Index a, Index b) const {
    if (constraints_.is_fixed(b)) return false;
    const Index a_column = genes[a];
    const Index b_column = genes[b];
    // If the two queens attack each other, they still do after the exchange. `before` counts that
    // conflict twice, once for each queen, so 2 is added to the other side.
    const bool attack_each_other = a + a_column == b + b_column || a + b_column == b + a_column;
    const Index before = queens_through(a, a_column) + queens_through(b, b_column) - 4;
    return queens_through(a, b_column) + queens_through(b, a_column) + (attack_each_other ? 2 : 0) <
           before;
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
    return (cells_ + row)[column];
  }

  [[nodiscard]] NQUEENS_HOST_DEVICE Cell& falling(Index row, Index column) const {
    return (cells_ + (3 * size_) - row)[column];
  }

  /// The sum of a square's two diagonals and its penalty. A queen on the square counts twice.
  [[nodiscard]] NQUEENS_HOST_DEVICE Index queens_through(Index row, Index column) const {
    return Index{rising(row, column)} + falling(row, column) + constraints_.penalty(row, column);
  }

  NQUEENS_HOST_DEVICE void move(Index row, Index from, Index to) const {
    --rising(row, from);
    --falling(row, from);
    ++rising(row, to);
    ++falling(row, to);
  }

  decltype(Team::cells) cells_;
  Index size_;
  Constraints constraints_;
};

/// Tallies a board, and calls `use(diagonals, conflicts)`. The CPU overloads it to count in bytes.
template <class Team, class Gene, class Use>
NQUEENS_HOST_DEVICE void with_tally(const Team& team, const Layout& layout, const Gene* genes,
                                    Use use) {
  const Diagonals<Team> diagonals(team, layout.genes, layout.constraints);
  use(diagonals, diagonals.tally(team, genes));
}

}  // namespace nqueens::genetic
