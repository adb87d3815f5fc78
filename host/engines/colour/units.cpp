#include "host/engines/colour/units.hpp"

#include <utility>

#include "host/board/position.hpp"
#include "host/engines/colour/rings.hpp"
#include "host/engines/colour/tiles.hpp"

namespace nqueens::colour {

Units::Units(const Board& board, Route route, std::vector<Rank> ranks)
    : route_(route), ranks_(std::move(ranks)) {
  const int n = board.rows;
  const LineSet odd_columns = low_bits(n / 2);
  board_ = {.quarters = {.indexed_columns = odd_columns & ~1U,
                         .other_columns = {odd_columns & 1U, odd_columns & 1U}},
            .size = n,
            .ranks = ranks_};
  const Position position(board);
  for (int row = 0; row < n; ++row) {
    const auto open =
        static_cast<Mask>(position.open({Axis::rows, route == Route::flipped ? n - 1 - row : row}));
    for (int column = 0; column < n; ++column) {
      if ((open & bit(column)) == 0) continue;
      auto& quarters = column % 2 == 0 ? prefix_quarters_ : board_.quarters.open;
      quarters[(row + column) % 2][row / 2] |= bit(column / 2);
    }
  }
}

void Units::add(std::uint64_t unit, SearchBatch& batch) const {
  add_searches(unit, batch);
  batch.sums.resize(batch.sums.size() + SearchBatch::kPadding);
  batch.differences.resize(batch.sums.size());
}

Rows Units::routed(Rows rows) const {
  if (route_ == Route::fastest) return rows;
  const int n = board_.size;
  return {reversed(rows.set, (n + 1 - rows.parity) / 2), (n + 1 + rows.parity) % 2};
}

std::unique_ptr<Units> make_units(const Board& board, int numbering, Route route) {
  return numbering == 2 ? make_rings(board, route) : make_tiles(board, route);
}

std::vector<ColourBoard> passes_of(const ColourBoard& board, int index_bits) {
  if (board.quarters.last_index() <= low_bits(index_bits)) return {board};
  // A pass gives each unindexed column to one colour, and closes it to the other. A solution uses
  // every column, so a leaf that skips one of its colour's unindexed columns matches no leaf of the
  // other colour.
  //
  // For example, each colour needs two of four columns. Columns 1 and 2 are indexed, black is given
  // 0, and white 3. Black's leaf {1, 2} would need a white leaf with neither 1 nor 2. There is
  // none, so it adds nothing.
  std::vector<ColourBoard> passes;
  const LineSet indexed = low_bits(index_bits) << 1;
  const LineSet others = low_bits(board.size / 2) ^ indexed;
  LineSet black = 0;
  do {
    SearchedQuarters& quarters = passes.emplace_back(board).quarters;
    quarters.indexed_columns = indexed;
    quarters.other_columns = {black, others ^ black};
    black = (black - others) & others;  // The next subset.
  } while (black != 0);
  return passes;
}

}  // namespace nqueens::colour
