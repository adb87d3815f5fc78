#include "host/engines/join/regions.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace nqueens::join {
namespace {

using detail::bit;
using detail::Half;
using detail::Mask;
using detail::RowSet;

constexpr int kMaxHalvings = 16;

/// Splits `region` by which part has the queen of `row`, and then of each later row, until all the
/// row sets still possible have the same weight. `sets` pairs each possible row set of part 0 with
/// its weight, which is zero if the join skips that set.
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
    narrower.open[row] &= columns;
    if (narrower.open[row] == 0) continue;
    auto possible = sets;
    // A set has a 1 for each row of part 0.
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
  for (const RowSet set : row_sets.of_size(half.first_part_size)) {
    const auto index = static_cast<int>(sets.size());
    const unsigned tied_or_none = index < half.sets() ? detail::kTiedWeight : 0;
    sets.emplace_back(set, index < half.plain_sets ? detail::kPlainWeight : tied_or_none);
  }
  std::vector<Region> regions;
  divide(half, whole, 0, sets, regions);
  return regions;
}

}  // namespace

void RegionUnits::add(const Unit& unit) {
  std::array halves{regions_of(unit.join.halves[0], row_sets_),
                    regions_of(unit.join.halves[1], row_sets_)};
  const std::uint64_t pairs = halves[0].size() * halves[1].size();
  if (pairs == 0) return;
  // A large unit with few regions is sliced, so that many workers can share it.
  const int halvings = std::max(
      0, std::min(kMaxHalvings, 2 * (board_size_ - 19)) - static_cast<int>(std::bit_width(pairs)));
  units_.push_back({size_, std::move(halves), unit.middle_column, unit.weight, halvings});
  size_ += pairs << halvings;
}

std::optional<backtrack::Unit> RegionUnits::operator[](std::uint64_t number) const {
  const UnitRegions& unit =
      *(std::ranges::upper_bound(units_, number, {}, &UnitRegions::first) - 1);
  const auto& [tops, bottoms] = unit.halves;
  const std::uint64_t pair = (number - unit.first) >> unit.halvings;
  const Region& top = tops[pair / bottoms.size()];
  const Region& bottom = bottoms[pair % bottoms.size()];

  const int rows = board_size_ / 2;
  Position position(board_size_);
  if (unit.middle_column) position.place({Axis::rows, rows}, *unit.middle_column);
  const auto keep = [&](int row, Mask squares) {
    position.close({Axis::rows, row}, position.open({Axis::rows, row}) & ~squares);
  };
  for (int row = 0; row < rows; ++row) {
    keep(rows - 1 - row, top.open[row]);
    keep(board_size_ - rows + row, bottom.open[row]);
  }
  const auto slice = backtrack::slice(position, number - unit.first, unit.halvings);
  if (!slice) return std::nullopt;
  return backtrack::Unit{*slice,
                         unit.weight * static_cast<int>(std::min(top.weight, bottom.weight))};
}

}  // namespace nqueens::join
