// Placements as grids, one or many.
#include <fmt/format.h>

#include <span>

#include "host/io/notation/forms.hpp"
#include "host/io/notation/grid.hpp"

namespace nqueens::notation {
namespace {

/// The number of rows in each grid of the file. Returns nothing if the gaps between rows must
/// decide, as when the rows differ in width.
std::optional<std::size_t> regular_height(std::span<const GridRow> rows,
                                          const DeclaredSettings& declared) {
  const std::size_t width = rows[0].cells.size();
  if (std::ranges::any_of(rows, [&](const GridRow& row) { return row.cells.size() != width; }))
    return {};
  if (declared.extent) return std::min<std::size_t>(declared.extent->rows, rows.size());
  if (width == 1) return {};
  if (rows.size() <= width) return rows.size();
  // Evenly spaced gaps separate rectangular grids. Any other gaps are just blank lines.
  const auto step = static_cast<std::size_t>(
      std::ranges::find(rows.subspan(1), true, &GridRow::follows_gap) - rows.begin());
  bool is_even = step > 1 && step < rows.size();
  for (std::size_t i = 0; i < rows.size(); ++i)
    is_even = is_even && rows[i].follows_gap == (i % step == 0);
  if (is_even) return step;
  return rows.size() % width == 0 || step < rows.size() ? width : rows.size();
}

}  // namespace

void read_grids(SourceText source, ReadContext& context) {
  const std::vector<GridRow> all = read_grid_rows(source, GridKind::placement);
  if (all.empty()) return;
  const std::optional<std::size_t> height = regular_height(all, context.declared);
  for (std::span rest(all); !rest.empty();) {
    const auto to_gap =
        std::ranges::find(rest.subspan(1), true, &GridRow::follows_gap) - rest.begin();
    const std::size_t rows = height.value_or(to_gap);
    if (rows > rest.size()) {
      source.fail_at(rest[0].line, fmt::format("the grid that begins here has {} of its {} rows",
                                               rest.size(), rows));
    }
    context.on_placement(
        {.form = "grid",
         .line = rest[0].line,
         .may_be_one_based = false,
         .extent = Extent{static_cast<int>(rows), static_cast<int>(rest[0].cells.size())},
         .squares = squares_with(kQueenCell, rest.first(rows), source)});
    rest = rest.subspan(rows);
  }
}

}  // namespace nqueens::notation
