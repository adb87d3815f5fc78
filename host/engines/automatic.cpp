// docs/internals/other-boards.md has the timings behind these choices.
#include "host/engines/automatic.hpp"

#include <bit>

#include "host/board/position.hpp"
#include "host/board/rules.hpp"
#include "host/engines/colour/open_colours.hpp"
#include "host/system/gpus.hpp"

namespace nqueens {
namespace {

/// Places a queen on each line that has just one open square. Returns false if a line has none.
bool make_forced_moves(Position& position) {
  while (!position.is_solved()) {
    const Line line = position.tightest_line();
    const WideMask open = position.open(line);
    if (!std::has_single_bit(open)) return open != 0;
    position.place(line, std::countr_zero(open));
  }
  return true;
}

/// Closed squares prune a search of the whole board much faster than one of a single colour. So the
/// colour engine wins only where rows have more than 16 open squares on average. A row that has
/// only one colour open halves that engine's work, and so counts double.
bool suits_colour_engine(const Board& board) {
  constexpr int kBreakEvenSquares = 16;
  if (!is_full_square(board) || board.rules != RuleSet::queen) return false;
  Position position(board);
  if (!make_forced_moves(position)) return false;
  int excess = 0;
  for (int row = 0; row < board.rows; ++row) {
    if (position.is_filled({Axis::rows, row})) continue;
    const auto open = static_cast<Mask>(position.open({Axis::rows, row}));
    const auto [black, white] = colour::open_colours(open, row);
    excess += (count_bits(open) * (black && white ? 1 : 2)) - kBreakEvenSquares;
  }
  return excess > 0;
}

}  // namespace

Engine choose_engine(const Board& board, const CountOptions& options) {
  if (options.engine != Engine::automatic) return options.engine;
  if (!fits_masks(board)) {
    const bool can_backtrack = fits_backtrack(board);
    if (can_backtrack && requires_gpus(options.resources)) return Engine::backtrack;
    if (is_narrow(board)) return Engine::transfer;
    const bool is_mostly_open =
        2 * std::ssize(board.blocked) < std::int64_t{board.rows} * board.columns;
    return can_backtrack && is_mostly_open ? Engine::backtrack : Engine::constraint;
  }
  if (suits_colour_engine(board)) return Engine::colour;
  return is_hard(board) && !requires_gpus(options.resources) ? Engine::constraint
                                                             : Engine::backtrack;
}

}  // namespace nqueens
