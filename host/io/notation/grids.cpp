#include "host/io/notation/grids.hpp"

#include <fmt/format.h>

#include <map>
#include <utility>

namespace nqueens::notation {
namespace {

/// Consecutive rows, less any text between them. It holds one grid or several.
using Block = std::vector<Row*>;
using Grid = std::span<Row* const>;

bool is_blank_row(const Row* row) { return row->cells[0] == kBlank && row->is_uniform(); }

std::size_t squares_in(Extent extent) {
  return static_cast<std::size_t>(extent.rows) * extent.columns;
}

/// The extent of the grid, if the row is all of its squares on one line.
std::optional<Extent> flat_extent(const Row& row, const DeclaredSettings& declared) {
  if (const std::optional<Extent> extent = declared.extent) {
    const bool is_flat =
        extent->rows > 1 && extent->columns > 1 && row.cells.size() == squares_in(*extent);
    return is_flat ? extent : std::nullopt;
  }
  const int side = side_of_square(row.cells.size()).value_or(0);
  if (side < 3) return std::nullopt;
  const auto like_first = std::ranges::count(row.cells, row.cells[0]);
  const auto queens = std::min(like_first, std::ssize(row.cells) - like_first);
  return 2 * queens > side ? std::optional(Extent{side, side}) : std::nullopt;
}

/// Whether rows of only 0, 1 and - are a grid. They may also be lists, or one number a line.
bool is_matrix(const Block& block, bool is_all_data, const DeclaredSettings& declared) {
  const auto has = [&](Cell cell) {
    return std::ranges::any_of(
        block, [&](const Row* row) { return std::ranges::count(row->cells, cell) > 0; });
  };
  const int width = static_cast<int>(block[0]->cells.size());
  if (has(kDash) || has(kNoQueen)) {
    const bool lists_fit = declared.extent && declared.extent->columns != width;
    if (has(0) || lists_fit || declared.queens == 1) return false;
  }
  if (flat_extent(*block[0], declared) && (!block[0]->is_run || width >= 10)) return true;
  const int height =
      declared.extent && declared.extent->columns == width ? declared.extent->rows : width;
  return block.size() > 1 &&
         (is_all_data || (width > 2 && std::cmp_greater_equal(block.size(), height)));
}

/// Rewrites as 0 and 1 a square of numbers in which each row has one that stands out, as when the
/// queens are 8 or are numbered. Read as lists, every row would be invalid.
void simplify_matrices(std::vector<Row>& rows) {
  for (std::size_t first = 0; first < rows.size(); ++first) {
    const std::vector<Cell>& top = rows[first].cells;
    const std::size_t side = top.size();
    if (side < 4 || side > rows.size() - first || rows[first].is_run) continue;
    const Cell empty = top[0] == top[1] ? top[0] : top[2];
    const std::span square = std::span(rows).subspan(first, side);
    if (is_mark(empty) ||
        !std::ranges::all_of(
            square,
            [&](const Row& row) {
              return row.has_cells() && row.cells.size() == side && !row.is_drawn() &&
                     std::cmp_equal(std::ranges::count(row.cells, empty), side - 1);
            }) ||
        empty == 1) {
      continue;
    }
    for (Row& row : square) {
      for (Cell& cell : row.cells) cell = cell == empty ? 0 : 1;
    }
    first += side - 1;
  }
}

/// Blank rows are a spreadsheet's spacing, unless the grid needs them to be whole.
void drop_spacing(Block& block, const DeclaredSettings& declared) {
  const auto filled = std::ranges::find_if_not(block, is_blank_row);
  const auto count = block.size() - std::ranges::count_if(block, is_blank_row);
  const bool needs_blanks =
      filled != block.end() && std::ranges::count((*filled)->cells, kBlank) > 0 &&
      count % (declared.extent ? declared.extent->rows : (*filled)->cells.size()) != 0;
  if (!needs_blanks) std::erase_if(block, is_blank_row);
}

std::vector<Block> find_blocks(std::vector<Row>& rows, const DeclaredSettings& declared) {
  std::vector<Block> blocks(1);
  std::size_t others = 0;  // Rows of data that are in no block, and are not a size or an axis.
  const auto width_at = [&](std::size_t i) { return i < rows.size() ? rows[i].cells.size() : 0; };
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Row& row = rows[i];
    if (row.kind == Row::Kind::text) continue;
    const std::size_t width = row.cells.size();
    const bool is_axis = row.is_axis();
    // The `10` before the tenth grid is not a row of it.
    const bool is_number = row.is_lone() && !row.is_drawn() &&
                           (width == 1 || (width < 4 && row.cells[0] == 1 &&
                                           width_at(i - 1) != width && width_at(i + 1) != width));
    if (row.has_cells() && !is_axis && !is_number &&
        (row.is_drawn() || std::ranges::max(row.cells) <= 1)) {
      blocks.back().push_back(&row);
      continue;
    }
    const bool is_first = blocks.size() == 1 && blocks[0].empty() && others == 0 && width < 3;
    if (row.is_data() && !is_axis && !is_first) ++others;
    if (!blocks.back().empty() || is_first) blocks.emplace_back();
  }
  for (Block& block : blocks) drop_spacing(block, declared);
  std::erase_if(blocks, [&](const Block& block) {
    return block.empty() || (std::ranges::none_of(block, &Row::is_drawn) &&
                             !is_matrix(block, others == 0, declared));
  });
  return blocks;
}

/// The number of rows in each grid. Returns nothing if the gaps between rows must decide, as when
/// the rows differ in width.
std::optional<std::size_t> regular_height(Grid rows, const DeclaredSettings& declared) {
  const auto follows_gap = [](const Row* row) { return row->before >= Break::gap; };
  const std::size_t width = rows[0]->cells.size();
  if (std::ranges::any_of(rows, [&](const Row* row) { return row->cells.size() != width; }))
    return {};
  if (declared.extent) return std::min<std::size_t>(declared.extent->rows, rows.size());
  if (width == 1) return {};
  if (rows.size() <= width) return rows.size();
  // Evenly spaced gaps separate rectangular grids. Any other gaps are just blank lines.
  const auto step =
      static_cast<std::size_t>(std::ranges::find_if(rows.subspan(1), follows_gap) - rows.begin());
  bool is_even = step > 1 && step < rows.size();
  for (std::size_t i = 1; i < rows.size(); ++i)
    is_even = is_even && follows_gap(rows[i]) == (i % step == 0);
  if (is_even) return step;
  return rows.size() % width == 0 || step < rows.size() ? width : rows.size();
}

/// How often a mark occurs, and where.
struct MarkUse {
  std::size_t count = 0;
  std::uint64_t line = 0;
  unsigned colours = 0;  ///< Bit 0 if it is on a light square, and bit 1 if on a dark one.
};

/// The marks that are queens in this grid.
std::vector<Cell> queen_marks(const std::map<Cell, MarkUse>& uses, const SourceText& source) {
  std::vector<Cell> queens;
  std::vector<Cell> others;  // Those with no usual meaning, the rarest first.
  std::vector<Cell> open;
  for (const auto& [cell, use] : uses) {
    std::vector<Cell>& kind = is_open(cell) ? open : others;
    (is_queen(cell) ? queens : kind).push_back(cell);
  }
  const auto count_of = [&](Cell cell) { return uses.at(cell).count; };
  if (uses.size() == 2 && queens.empty()) {
    std::vector<Cell> both{uses.begin()->first, uses.rbegin()->first};
    std::ranges::sort(both, {}, count_of);
    const std::size_t rare = count_of(both[0]);
    if (both[1] == 1 && rare > 3 && rare * rare == rare + count_of(1)) {
      source.fail_at(uses.at(1).line,
                     fmt::format("the queens may be the 1s or the {}s; write them as Q",
                                 describe_cell(both[0])));
    }
    // The rarer is the queen, unless that would take 1 for an empty square or there is a tie.
    const bool is_clear = count_of(both[0]) < count_of(both[1]) && both[1] != 1;
    return {is_clear || others.size() != 1 ? both[0] : others[0]};
  }
  std::erase(others, mark("#"));  // A blocked square.
  const bool is_chequered = others.size() + open.size() == 2 && !queens.empty() &&
                            std::ranges::all_of(uses, [](const auto& each) {
                              return is_queen(each.first) || each.second.colours != 3;
                            });
  if (is_chequered || (uses.size() == 2 && !queens.empty())) return queens;
  if (queens.empty() && others.size() == 1 &&
      (uses.size() > 1 || others[0] == 1 || others[0] == mark("*")))
    return others;
  if (others.empty() || uses.size() == 1) return queens;
  const Cell odd = std::ranges::min(others, {}, count_of);
  source.fail_at(
      uses.at(odd).line,
      fmt::format(
          "{} is no cell of this grid, which has other marks for its queens and its empty squares",
          describe_cell(odd)));
}

/// `grid` is the rows of one grid, or a single row that is cut into `extent`.
ParsedPlacement placement_of(Grid grid, Extent extent, const SourceText& source) {
  const auto for_each_cell = [&](auto visit) {
    Square square;
    for (const Row* row : grid) {
      for (const Cell cell : row->cells) {
        visit(cell, square, row->line);
        if (++square.column == extent.columns) square = {square.row + 1, 0};
      }
    }
  };
  std::map<Cell, MarkUse> uses;
  auto last = uses.end();
  for_each_cell([&](Cell cell, Square square, std::uint64_t line) {
    if (last == uses.end() || last->first != cell)
      last = uses.try_emplace(cell, MarkUse{.line = line}).first;
    ++last->second.count;
    last->second.colours |= 1U << ((square.row + square.column) % 2);
  });
  const std::vector<Cell> queens = queen_marks(uses, source);
  ParsedPlacement parsed{
      .form = "grid", .line = grid[0]->line, .may_be_one_based = false, .extent = extent};
  for_each_cell([&](Cell cell, Square square, std::uint64_t /*line*/) {
    if (std::ranges::find(queens, cell) != queens.end()) parsed.squares.push_back(square);
  });
  return parsed;
}

/// What else the grid may be, if that is as likely as a wrong placement. Otherwise empty.
std::string_view doubt_about(Grid grid, const ParsedPlacement& parsed) {
  const auto [rows, columns] = parsed.extent.value_or(Extent{});
  if (rows == 1 && std::ranges::none_of(grid[0]->cells, is_queen)) return "a stray line";
  if (columns == 1 && std::ranges::any_of(grid, &Row::is_indented))
    return "its empty squares are spaces, and should be dots";
  if (rows < 4) return {};
  if (columns > rows && columns % rows == 0 && std::ssize(parsed.squares) == columns)
    return "several side by side";
  const Cell corner = grid[0]->cells[0];
  const bool is_framed = !is_open(corner) && !is_queen(corner) && corner != 1 &&
                         grid[0]->is_uniform() && grid[0]->cells == grid.back()->cells &&
                         std::ranges::all_of(grid, [&](const Row* row) {
                           return row->cells[0] == corner && row->cells.back() == corner;
                         });
  return is_framed ? "a smaller one in a frame" : "";
}

/// Takes the first grid off the front of `rest`.
ParsedPlacement take_grid(Grid& rest, std::optional<std::size_t> height,
                          const DeclaredSettings& declared, const SourceText& source) {
  const std::optional<Extent> flat =
      height == 1 || rest.size() == 1 ? flat_extent(*rest[0], declared) : std::nullopt;
  const auto to_gap = std::ranges::find_if(
      rest.subspan(1), [](const Row* row) { return row->before >= Break::gap; });
  const std::size_t rows = height.value_or(to_gap - rest.begin());
  if (rows > rest.size())
    source.fail_at(rest[0]->line, fmt::format("the grid that begins here has {} of its {} rows",
                                              rest.size(), rows));
  const Grid grid = rest.first(rows);
  rest = rest.subspan(rows);
  if (flat) return placement_of(grid, *flat, source);
  require_rectangle(grid, source);
  const Extent extent{static_cast<int>(rows), static_cast<int>(grid[0]->cells.size())};
  ParsedPlacement parsed = placement_of(grid, extent, source);
  if (const std::string_view doubt = declared.extent ? "" : doubt_about(grid, parsed);
      !doubt.empty()) {
    source.fail_at(
        parsed.line,
        fmt::format(
            "this is a grid of {0}x{1}, or else {2}. If it is the first, give --board {0}x{1}",
            extent.rows, extent.columns, doubt));
  }
  return parsed;
}

}  // namespace

bool has_grid(std::vector<Row>& rows, const DeclaredSettings& declared) {
  return !find_blocks(rows, declared).empty();
}

void gather_grids(std::vector<Row>& rows, const DeclaredSettings& declared,
                  const SourceText& source) {
  simplify_matrices(rows);
  std::vector<bool> is_dropped(rows.size());
  const auto index_of = [&](const Row* row) { return static_cast<std::size_t>(row - rows.data()); };
  for (const Block& block : find_blocks(rows, declared)) {
    for (const std::size_t i : {index_of(block[0]) - 1, index_of(block.back()) + 1}) {
      if (i < rows.size() && rows[i].has_cells() &&
          rows[i].cells.size() == block[0]->cells.size() && is_counting(rows[i].cells))
        is_dropped[i] = true;
    }
    for (Grid rest = block; !rest.empty();) {
      // A closing bracket or a heading always ends a grid.
      const auto end = std::ranges::find(rest.subspan(1), Break::list, &Row::before);
      Grid part(rest.begin(), end);
      rest = {end, rest.end()};
      const bool are_flat = std::ranges::all_of(
          part, [&](const Row* row) { return flat_extent(*row, declared).has_value(); });
      const std::optional<std::size_t> height = are_flat ? 1 : regular_height(part, declared);
      while (!part.empty()) {
        const Grid from = part;
        auto parsed = std::make_shared<ParsedPlacement>(take_grid(part, height, declared, source));
        for (const Row* row : from.first(from.size() - part.size()).subspan(1))
          is_dropped[index_of(row)] = true;
        *from[0] = {
            .kind = Row::Kind::placement, .line = parsed->line, .placement = std::move(parsed)};
      }
    }
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!rows[i].has_cells() || !is_blank_row(&rows[i])) continue;
    is_dropped[i] = true;
    rows[i].before = Break::gap;
  }
  drop_rows(rows, is_dropped);
}

void require_rectangle(std::span<Row* const> grid, const SourceText& source) {
  const std::size_t width = grid[0]->cells.size();
  if (width > kMaxSearchSide)
    source.fail_at(grid[0]->line,
                   fmt::format("a grid may be at most {} squares wide", kMaxSearchSide));
  for (const Row* row : grid) {
    if (row->cells.size() == width) continue;
    source.fail_at(row->line, fmt::format("this row has {} squares, and that of line {} has {}",
                                          row->cells.size(), grid[0]->line, width));
  }
}

}  // namespace nqueens::notation
