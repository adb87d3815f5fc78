#include "host/engines/join/recount.hpp"

#include <algorithm>
#include <utility>

#include "host/engines/backtrack/engine.hpp"
#include "host/engines/join/regions.hpp"

namespace nqueens::join {

std::unique_ptr<CountEngine> make_recount(const Board& board, UnitRange units,
                                          const CountOptions& options) {
  const Units all(board.rows);
  auto regions = std::make_shared<RegionUnits>(all);
  for (std::uint64_t number = units.first; number < end_of(units); ++number)
    regions->add(all[number]);
  // These positions have half the usual open squares, so it is no slower to leave more rows to each
  // search.
  const int depth = std::max(1, board.rows - 17);
  return backtrack::make_engine_for(std::move(regions), depth, options);
}

}  // namespace nqueens::join
