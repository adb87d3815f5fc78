#include "host/engines/colour/units.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "host/board/position.hpp"
#include "host/board/symmetry.hpp"
#include "host/engines/colour/open_colours.hpp"

namespace nqueens::colour {
namespace {

using detail::bit;
using detail::count_bits;
using detail::kBlack;
using detail::kWhite;
using detail::low_bits;
using detail::Mask;

/// The open squares of the quarter whose first square is (`first_row`, `first_column`).
detail::QuarterRows quarter(const Position& position, int first_row, int first_column) {
  detail::QuarterRows rows{};
  const int size = position.lines(Axis::rows);
  for (int row = first_row; row < size; row += 2) {
    for (int column = first_column; column < size; column += 2) {
      if ((position.open({Axis::rows, row}) & bit(column)) != 0) rows[row / 2] |= bit(column / 2);
    }
  }
  return rows;
}

/// The sets of even or odd lines that may be black's, by size and in rising order. A line can have
/// a queen of one colour only if it has an open square of that colour.
std::vector<std::vector<LineSet>> possible_sets(const Position& position, Axis axis, int parity) {
  LineSet may_be_black = 0;
  LineSet may_be_white = 0;
  int side = 0;
  for (int line = parity; line < position.lines(axis); line += 2, ++side) {
    const OpenColours open = open_colours(position.open({axis, line}), line);
    if (open.black) may_be_black |= bit(side);
    if (open.white) may_be_white |= bit(side);
  }
  std::vector<std::vector<LineSet>> by_size(detail::kMaxQuarterSide + 1);
  for (LineSet set = 0; set <= low_bits(side); ++set) {
    if ((set & ~may_be_black) == 0 && (set | may_be_white) == low_bits(side)) {
      by_size[count_bits(set)].push_back(set);
    }
  }
  return by_size;
}

}  // namespace

Units::RoundRobinSets::RoundRobinSets(std::vector<LineSet> all, std::uint64_t max_per_tile)
    : sets(std::move(all)), tiles((sets.size() + max_per_tile - 1) / max_per_tile) {}

std::vector<LineSet> Units::RoundRobinSets::of_tile(std::uint64_t tile) const {
  std::vector<LineSet> picked;
  for (std::uint64_t i = tile; i < sets.size(); i += tiles) picked.push_back(sets[i]);
  return picked;
}

Units::Units(const Board& board) {
  const int n = board.rows;
  const Position position(board);
  const LineSet indexed = low_bits(n / 2) >> 1;
  board_ = {.quarters = {.open = {quarter(position, 1, 1), quarter(position, 0, 1)},
                         .indexed_columns = indexed,
                         .other_black_columns = low_bits(n / 2) ^ indexed},
            .size = n,
            .symmetric = symmetries_of(board).size() == detail::ClassSymmetry::kFullWeight ? 1 : 0};
  prefix_quarters_ = {quarter(position, 0, 0), quarter(position, 1, 0)};

  auto even_rows = possible_sets(position, Axis::rows, 0);
  auto even_columns = possible_sets(position, Axis::columns, 0);
  auto odd_rows = possible_sets(position, Axis::rows, 1);
  // The tile size is chosen so that a tile takes one core some tenths of a second at any N. In
  // docs/colour-units.md, `odd_bits` is q, `even_bits` is p and `shift` is d.
  const int odd_bits = (39 - n) / 2;
  const int even_bits = n > 30 ? odd_bits - 1 : odd_bits;
  for (int a = n % 2; a <= (n + 1) / 2; ++a) {
    const int b = a - (n % 2);
    const int extra_black_queens = (2 * (a + b)) - n;
    if (board_.symmetric != 0 && n % 2 == 0 && extra_black_queens < 0) continue;
    // The colour with more queens has the longer lists of prefixes, so a tile has fewer of those.
    const int shift = std::clamp(extra_black_queens / 4, -odd_bits, even_bits);
    classes_.push_back({std::move(even_columns[a]),
                        {std::move(even_rows[a]), std::uint64_t{1} << (even_bits - shift)},
                        {std::move(odd_rows[b]), std::uint64_t{1} << (odd_bits + shift)}});
    size_ += classes_.back().tiles();
  }
  size_ = std::max<std::uint64_t>(size_, 1);
  permutation_ = StridePermutation(size_);
}

Tile Units::operator[](std::uint64_t number) const {
  std::uint64_t tile = permutation_(number);
  for (const ColouringClass& colouring_class : classes_) {
    if (tile < colouring_class.tiles()) {
      const std::uint64_t outer = tile / colouring_class.odd_rows.tiles;
      return {colouring_class.even_columns[outer / colouring_class.even_rows.tiles],
              colouring_class.even_rows.of_tile(outer % colouring_class.even_rows.tiles),
              colouring_class.odd_rows.of_tile(tile % colouring_class.odd_rows.tiles)};
    }
    tile -= colouring_class.tiles();
  }
  return {};
}

std::vector<detail::ColourBoard> passes_of(const detail::ColourBoard& board, int index_bits) {
  if (board.quarters.indexed_columns <= low_bits(index_bits)) return {board};
  // A pass gives each unindexed (high) column to one colour, and closes it to the other. A solution
  // uses every column, so a leaf that skips one of its colour's high columns matches no leaf of the
  // other colour.
  //
  // For example, each colour needs two of four columns. Columns 0 and 1 are indexed, black is given
  // 2, and white 3. Black's leaf {0, 1} would need a white leaf with neither 0 nor 1. There is
  // none, so it adds nothing.
  std::vector<detail::ColourBoard> passes;
  const LineSet high_columns = low_bits(board.size / 2) & ~low_bits(index_bits);
  for (LineSet black = 0; black <= high_columns; black += bit(index_bits)) {
    detail::SearchedQuarters& quarters = passes.emplace_back(board).quarters;
    quarters.indexed_columns = low_bits(index_bits);
    quarters.other_black_columns = black;
    for (Mask& row : quarters.open[kBlack]) row &= ~(high_columns ^ black);
    for (Mask& row : quarters.open[kWhite]) row &= ~black;
  }
  return passes;
}

}  // namespace nqueens::colour
