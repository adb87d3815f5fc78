#include "host/engines/backtrack/cpu_count.hpp"

#include "host/engines/backtrack/prefixes.hpp"
#include "host/engines/backtrack/simd_search.hpp"

namespace nqueens::backtrack {

// Deeper prefixes give smaller trees, because they always fill the tightest line. But they leave
// shorter shapes, which cannot keep the vectors full.
int cpu_depth(const UnitList& units) { return units.depth_leaving(13); }

Uint128 count_on_cpu(const UnitList& units, UnitRange batch, int depth,
                     const std::stop_token& stop) {
  SimdSearch search;
  PrefixStream prefixes(units, batch, depth, stop);
  Uint128 solutions = 0;
  while (const auto prefix = prefixes.next()) {
    solutions += prefix->weight * search.count(prefix->shape, stop);
  }
  return solutions;
}

}  // namespace nqueens::backtrack
