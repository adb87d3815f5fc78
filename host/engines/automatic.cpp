#include "host/engines/automatic.hpp"

#include "host/board/rules.hpp"
#include "host/machine/gpus.hpp"

namespace nqueens {

// docs/performance.md has the timings. A depth means something only to the backtrack engine.
Engine choose_engine(const Board& board, Backend backend, const CountOptions& options) {
  if (options.engine != Engine::automatic) return options.engine;
  if (!fits_masks(board)) return Engine::constraint;
  // Shards must agree on the engine, whatever machines they land on.
  const bool is_shard = options.shard.count > 1;
  if (!is_plain(board)) {
    const bool needs_backtrack = is_shard || options.depth || insists_on_gpus(options.resources);
    return is_hard(board) && !needs_backtrack ? Engine::constraint : Engine::backtrack;
  }
  const int size = board.rows;
  if (is_shard) return size >= 18 ? Engine::join : Engine::backtrack;
  const bool join_wins = backend == Backend::cuda ? size >= 22 : size >= 18 || size == 16;
  return join_wins && !options.depth ? Engine::join : Engine::backtrack;
}

}  // namespace nqueens
