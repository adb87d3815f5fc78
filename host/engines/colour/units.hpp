// The colour engine's units, as docs/colour-units.md defines them. Journals depend on this
// numbering, so it must not change.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "host/support/stride_permutation.hpp"
#include "nqueens/board.hpp"
#include "nqueens/detail/colour/triples.hpp"

namespace nqueens::colour {

using detail::LineSet;

/// A unit: the solutions whose black lines are these even columns, one of these sets of even rows,
/// one of these sets of odd rows, and any odd columns.
struct Tile {
  LineSet even_columns = 0;
  std::vector<LineSet> even_rows{};
  std::vector<LineSet> odd_rows{};
};

class Units {
 public:
  /// For a `checked` N x N board with N queens, up to N=32.
  explicit Units(const Board& board);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] Tile operator[](std::uint64_t number) const;

  [[nodiscard]] const detail::ColourBoard& board() const { return board_; }

  /// The quarter that a colour's prefixes fill.
  [[nodiscard]] const detail::QuarterRows& prefix_quarter(detail::Colour colour) const {
    return prefix_quarters_[colour];
  }

 private:
  /// Sets of lines, assigned to tiles round-robin so that each tile has a fair sample of them.
  struct RoundRobinSets {
    std::vector<LineSet> sets;
    std::uint64_t tiles = 0;

    RoundRobinSets(std::vector<LineSet> all, std::uint64_t max_per_tile);
    [[nodiscard]] std::vector<LineSet> of_tile(std::uint64_t tile) const;
  };

  /// The colourings that have a given number of black even rows.
  struct ColouringClass {
    std::vector<LineSet> even_columns;
    RoundRobinSets even_rows;
    RoundRobinSets odd_rows;

    [[nodiscard]] std::uint64_t tiles() const {
      return even_columns.size() * even_rows.tiles * odd_rows.tiles;
    }
  };

  detail::ColourBoard board_;
  std::array<detail::QuarterRows, 2> prefix_quarters_{};
  std::vector<ColouringClass> classes_;
  std::uint64_t size_ = 0;
  StridePermutation permutation_{1};
};

/// Splits a count into passes whose tables have at most 2^`index_bits` entries. Each pass is a copy
/// of the board, and their counts add up to the board's. Each column left out of the index, after
/// the first, multiplies the work by 1.5.
[[nodiscard]] std::vector<detail::ColourBoard> passes_of(const detail::ColourBoard& board,
                                                         int index_bits);

}  // namespace nqueens::colour
