#include "tests/helpers/joins.hpp"

#include <algorithm>
#include <bit>
#include <random>
#include <span>
#include <stdexcept>

#include "host/engines/backtrack/cpu_count.hpp"
#include "host/engines/join/cpu_join.hpp"
#include "host/engines/join/regions.hpp"

namespace nqueens::testing {
namespace {

using detail::bit;
using detail::Half;
using detail::RowSet;

/// Closes random squares, each staying open with a chance of `rows_left` in the number of rows.
join::Unit thinned(join::Unit unit, double rows_left, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  for (Half& half : unit.join.halves) {
    for (Half::Column& column : std::span(half.columns).first(half.rows)) {
      for (int row = 0; row < half.rows; ++row) {
        const double draw = static_cast<double>(random()) * 0x1p-64;
        if (draw * half.rows > rows_left) column.open &= static_cast<RowSet>(~bit(row));
      }
    }
  }
  return unit;
}

}  // namespace

Uint128 count_by_backtracking(const join::Units& units, join::Unit unit) {
  unit.weight = 1;
  join::RegionUnits regions(units);
  regions.add(unit);
  return count_on_cpu(regions, {0, regions.size()}, std::max(1, units.board_size() - 16));
}

join::Unit widest_slice(const join::Units& units) {
  const int size = units.board_size();
  const bool is_even = size % 2 == 0;
  join::CpuJoin joiner(units.row_sets());
  for (std::uint64_t number = 0; number < 2'000'000; ++number) {
    const join::Unit unit = units[number];
    // Want the widest keys, and few row sets, which give backtracking few regions to search.
    if (std::popcount(unit.join.key_bits) < (2 * size) - (is_even ? 4 : 8) ||
        (is_even && unit.join.halves[0].sets() > 60)) {
      continue;
    }
    const join::Unit slice = thinned(unit, is_even ? 10 : 7, number);
    if (joiner.count(slice.join) > 0) return slice;
  }
  throw std::runtime_error("no slice has a solution");
}

}  // namespace nqueens::testing
