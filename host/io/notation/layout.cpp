#include "host/io/notation/layout.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <utility>

namespace nqueens::notation {
namespace {

std::vector<const Row*> rows_of_cells(std::span<const Row> rows) {
  std::vector<const Row*> found;
  for (const Row& row : rows) {
    if (row.has_cells()) found.push_back(&row);
  }
  return found;
}

std::size_t width_of(const Row* row) { return row->is_lone() ? 1 : row->cells.size(); }

/// Whether the cells go on from `first` as the literals `-1 2 -3` do. A last 0 ends them.
bool are_literals(std::span<const Cell> cells, std::size_t first) {
  if (cells.back() == 0) cells = cells.first(cells.size() - 1);
  return std::ranges::all_of(cells,
                             [&](Cell cell) { return std::cmp_equal(std::abs(cell), ++first); });
}

void read_sat_models(std::vector<Row>& rows, const SourceText& source) {
  std::vector<bool> is_dropped(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Row& model = rows[i];
    if (!model.has_cells() || !are_literals(model.cells, 0) ||
        std::ranges::min(model.cells) >= kNoQueen)
      continue;
    for (; model.cells.back() != 0 && i + 1 < rows.size() && rows[i + 1].has_cells();
         is_dropped[++i] = true) {
      const Row& next = rows[i + 1];
      const std::vector<Cell> cells = next.is_lone() ? std::vector{next.number()} : next.cells;
      if (!are_literals(cells, model.cells.size())) break;
      model.cells.insert(model.cells.end(), cells.begin(), cells.end());
    }
    if (model.cells.back() == 0) model.cells.pop_back();
    if (!side_of_square(model.cells.size())) {
      source.fail_at(model.line,
                     fmt::format("these {} literals are not one for each square of a board",
                                 model.cells.size()));
    }
    for (Cell& cell : model.cells) cell = cell > 0 ? 1 : 0;
  }
  drop_rows(rows, is_dropped);
}

/// Whether each placement that breaks of this strength would make has enough queens: for its own
/// largest coordinate, or else one of them for the largest in the file.
bool separates(Break strength, std::span<const Row> rows, const DeclaredSettings& declared,
               bool is_whole_file) {
  struct Group {
    int queens = 0;
    int max = 0;
  };
  std::vector<Group> groups;
  bool has_zero = false;
  Break before = Break::list;
  for (const Row& row : rows) {
    before = std::max(before, row.before);
    if (!row.is_data() || row.cells.empty() ||
        (row.is_lone() && !rows.back().is_lone() && rows.back().is_data()))
      continue;
    if (std::exchange(before, Break::none) >= strength) groups.emplace_back();
    const Cell max = row.is_lone() ? row.number() : std::ranges::max(row.cells);
    has_zero = has_zero || (row.is_lone() ? max : std::ranges::min(row.cells)) == 0;
    groups.back() = {groups.back().queens + 1, std::max(groups.back().max, max)};
  }
  if (groups.size() < 2) return false;
  if (!is_whole_file) groups.pop_back();
  const auto is_complete = [&](const Group& group) {
    return group.queens >= group.max + (has_zero ? 1 : 0) || group.queens == declared.queens;
  };
  const Group largest{std::ranges::max(groups, {}, &Group::queens).queens,
                      std::ranges::max(groups, {}, &Group::max).max};
  return std::ranges::min(groups, {}, &Group::queens).queens > 1 &&
         (std::ranges::all_of(groups, is_complete) || is_complete(largest));
}

Shape shape_of(std::span<const Row> all, const DeclaredSettings& declared) {
  const std::vector<const Row*> rows = rows_of_cells(all);
  const auto every = [&](auto holds) { return std::ranges::all_of(rows, holds); };
  const bool has_other_data =
      std::ranges::any_of(all, [](const Row& row) { return row.is_data() && !row.has_cells(); });
  const auto first_wide = std::ranges::find_if_not(rows, &Row::is_lone);
  const std::size_t width = first_wide == rows.end() ? 1 : width_of(*first_wide);
  // A size and a count may come before wider rows. More lone numbers than that are data.
  const auto lone = first_wide - rows.begin();
  if (width > 1 && lone >= (width == 2 ? 2 : 3) && !has_other_data) return Shape::column;
  if (rows.empty() || width > 2 ||
      (declared.extent && std::cmp_equal(declared.extent->rows, width)))
    return Shape::lists;
  if (width == 2) {
    const auto pairs = std::ranges::count(rows, 2U, width_of);
    const bool has_empty_row =
        !every([](const Row* row) { return std::ranges::min(row->cells) >= 0; });
    return !has_empty_row && (pairs > 2 || declared.extent || has_other_data) ? Shape::pairs
                                                                              : Shape::lists;
  }
  // Runs of digits all have the same length, and no digit above that length.
  const std::size_t digits = rows[0]->cells.size();
  const bool are_runs =
      digits > (has_other_data ? 3U : 1U) && every([&](const Row* row) {
        return row->cells.size() == digits &&
               (rows.size() == 1 || std::cmp_less_equal(std::ranges::max(row->cells), digits));
      });
  if (are_runs) return Shape::digits;
  return rows.size() == 1 || has_other_data ? Shape::lists : Shape::column;
}

}  // namespace

void join_wrapped_rows(std::vector<Row>& rows, const DeclaredSettings& declared,
                       const SourceText& source) {
  read_sat_models(rows, source);
  const std::vector<const Row*> parts = rows_of_cells(rows);
  if (parts.size() < 2 || width_of(parts[0]) < 3 || width_of(parts.back()) >= width_of(parts[0]))
    return;
  const std::size_t width = width_of(parts[0]);
  if (declared.extent ? std::cmp_equal(declared.extent->rows, width)
                      : std::cmp_less_equal(std::ranges::max(parts[0]->cells), width))
    return;
  // The first line is no placement by itself. Only a permutation is sure to be one wrapped list.
  std::vector<Cell> joined;
  for (const Row* part : parts) {
    if (part->is_lone()) {
      joined.push_back(part->number());
    } else {
      joined.insert(joined.end(), part->cells.begin(), part->cells.end());
    }
  }
  std::vector<Cell> sorted = joined;
  std::ranges::sort(sorted);
  if (!is_counting(sorted)) return;
  const auto first = static_cast<std::size_t>(parts[0] - rows.data());
  rows[first].cells = std::move(joined);
  std::vector<bool> is_dropped(rows.size());
  for (std::size_t i = first + 1; i < rows.size(); ++i) is_dropped[i] = rows[i].has_cells();
  drop_rows(rows, is_dropped);
}

void split_size_lines(std::vector<Row>& rows, const DeclaredSettings& declared) {
  const auto is_pair = [&](std::size_t i) {
    return i < rows.size() && rows[i].has_cells() && width_of(&rows[i]) == 2;
  };
  std::vector<Row> split;
  bool follows_pair = false;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool is_size =
        is_pair(i) && !follows_pair && i + 1 < rows.size() && rows[i].cells[0] > 1 &&
        (rows[i + 1].kind == Row::Kind::placement ||
         (rows[i + 1].has_cells() && width_of(&rows[i + 1]) > 2 && !declared.extent));
    follows_pair = is_pair(i);
    if (is_size) {
      split.push_back(
          {.before = rows[i].before, .line = rows[i].line, .cells = {rows[i].cells[0]}});
      rows[i].cells.erase(rows[i].cells.begin());
    }
    split.push_back(std::move(rows[i]));
  }
  rows = std::move(split);
}

std::vector<Margins> plausible_margins(std::span<const Row> all) {
  const std::vector<const Row*> rows = rows_of_cells(all);
  if (rows.empty()) return {};
  const Row& top = *rows[0];
  const bool follows_text = &top != all.data() && (&top - 1)->kind == Row::Kind::text;
  const auto are_numbered = [&](std::size_t from) {
    std::vector<Cell> labels;
    for (const Row* row : std::span(rows).subspan(from))
      labels.push_back(row->is_lone() ? kBlank : row->cells[0]);
    return is_counting(labels) || (labels.size() == 1 && is_bit(labels[0]) &&
                                   (from > 0 || top.is_labelled || follows_text));
  };
  // A header names the columns, or gives the size. pandas names a lone column 0.
  const Cell first = top.is_lone() ? top.number() : top.cells[0];
  const bool has_header =
      rows.size() > 1 &&
      ((top.has_commas && is_counting(top.cells)) || (top.is_lone() && first == 0) ||
       (width_of(&top) < 3 && std::cmp_equal(first, rows.size() - 1)));
  std::vector<Margins> margins;
  if (are_numbered(0)) margins.push_back({.index = true});
  if (has_header) margins.push_back({.header = true});
  if (has_header && are_numbered(1)) margins.push_back({.header = true, .index = true});
  return margins;
}

bool trim_margins(Row& row, Margins& margins) {
  if (!row.has_cells()) return true;
  if (std::exchange(margins.header, false)) return false;
  if (margins.index && !row.is_lone()) row.cells.erase(row.cells.begin());
  return true;
}

Layout choose_layout(std::span<const Row> rows, const DeclaredSettings& declared,
                     bool is_whole_file) {
  Layout layout{.shape = shape_of(rows, declared),
                .has_one_row = (declared.extent && declared.extent->rows == 1) ||
                               std::ranges::count_if(rows, &Row::is_data) == 1};
  for (const Break strength : {Break::gap, Break::line}) {
    if (separates(strength, rows, declared, is_whole_file)) layout.separator = strength;
  }
  return layout;
}

}  // namespace nqueens::notation
