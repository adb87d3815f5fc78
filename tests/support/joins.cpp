#include "tests/support/joins.hpp"

#include <algorithm>
#include <bit>
#include <random>
#include <span>
#include <stdexcept>
#include <vector>

#include "host/board/position.hpp"
#include "host/count/backtrack/prefixes.hpp"
#include "host/count/backtrack/simd_search.hpp"
#include "host/count/join/cpu_join.hpp"

namespace nqueens::testing {
namespace {

using detail::bit;
using detail::Half;
using detail::Mask;
using detail::RowSet;

/// The open squares of each of a half's rows, where all the fillings have one weight.
struct Region {
  std::array<Mask, detail::kMaxHalfRows> open{};
  unsigned weight = 0;
};

/// Decides a row at a time which part it belongs to, until the row sets still possible weigh alike.
void divide(const Half& half, Region region, int row,
            const std::vector<std::pair<RowSet, unsigned>>& sets, std::vector<Region>& regions) {
  if (sets.empty()) return;
  region.weight = sets.front().second;
  if (std::ranges::all_of(sets, [&](const auto& set) { return set.second == region.weight; })) {
    if (region.weight > 0) regions.push_back(region);
    return;
  }
  for (const int part : {0, 1}) {
    Mask columns = 0;
    for (int i = 0; i < half.part_size(part); ++i) {
      columns |= bit(half.columns[half.part_begin(part) + i].index);
    }
    Region narrower = region;
    if ((narrower.open[row] &= columns) == 0) continue;
    auto possible = sets;
    std::erase_if(possible, [&](const auto& set) { return (set.first >> row & 1) == part; });
    divide(half, narrower, row + 1, possible, regions);
  }
}

std::vector<Region> regions_of(const Half& half, const detail::RowSets& row_sets) {
  Region whole;
  for (const Half::Column& column : half.columns) {
    for (int row = 0; row < half.rows; ++row)
      whole.open[row] |= (column.open >> row & 1U) << column.index;
  }
  std::vector<std::pair<RowSet, unsigned>> sets;
  for (const RowSet set : row_sets.of_size(half.first_part)) {
    const auto place = static_cast<int>(sets.size());
    const unsigned tied_or_none = place < half.sets() ? detail::kTiedWeight : 0;
    sets.emplace_back(set, place < half.plain_sets ? detail::kPlainWeight : tied_or_none);
  }
  std::vector<Region> regions;
  divide(half, whole, 0, sets, regions);
  return regions;
}

Uint128 completions(const Position& position, backtrack::SimdSearch& search) {
  constexpr int kRowsForTheSearch = 16;
  if (position.size() - position.queens() <= kRowsForTheSearch) {
    return search.count(backtrack::cheapest_shape(position));
  }
  const Line line = position.tightest_line();
  Uint128 total = 0;
  for (Mask squares = position.open(line); squares != 0;
       squares = detail::without_lowest(squares)) {
    Position next = position;
    next.place(line, std::countr_zero(squares));
    total += completions(next, search);
  }
  return total;
}

/// Leaves about `rows_left` random squares of each column open.
join::Unit thinned(join::Unit unit, double rows_left, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  for (Half& half : unit.join.halves) {
    for (Half::Column& column : std::span(half.columns).first(half.rows)) {
      for (int row = 0; row < half.rows; ++row) {
        const double luck = static_cast<double>(random()) * 0x1p-64;
        if (luck * half.rows > rows_left) column.open &= static_cast<RowSet>(~bit(row));
      }
    }
  }
  return unit;
}

}  // namespace

Uint128 count_by_backtracking(const join::Units& units, const join::Unit& unit) {
  const int size = units.board_size();
  const int rows = size / 2;
  Position start(size);
  if (unit.middle_column) start.place({Axis::rows, rows}, *unit.middle_column);
  const std::vector<Region> bottoms = regions_of(unit.join.halves[1], units.row_sets());
  backtrack::SimdSearch search;
  Uint128 pairs = 0;
  for (const Region& top : regions_of(unit.join.halves[0], units.row_sets())) {
    for (const Region& bottom : bottoms) {
      Position position = start;
      for (int row = 0; row < rows; ++row) {
        position.close({Axis::rows, rows - 1 - row}, detail::low_bits(size) & ~top.open[row]);
        position.close({Axis::rows, size - rows + row}, detail::low_bits(size) & ~bottom.open[row]);
      }
      pairs += completions(position, search) * std::min(top.weight, bottom.weight);
    }
  }
  return pairs;
}

join::Unit widest_slice(const join::Units& units) {
  const int size = units.board_size();
  const bool is_even = size % 2 == 0;
  join::CpuJoin joiner(units.row_sets());
  for (std::uint64_t number = 0; number < 2'000'000; ++number) {
    const join::Unit unit = units[number];
    // Few row sets make few regions to search.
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
