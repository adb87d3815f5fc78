// Boards that are drawn as grids, and the titles above a board in any language.
#include <fmt/format.h>

#include "host/io/notation/board_draft.hpp"
#include "host/io/notation/grids.hpp"
#include "host/io/notation/row_reader.hpp"
#include "host/io/notation/tidy.hpp"
#include "host/system/memory.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::notation {
namespace {

[[noreturn]] void fail_as_no_board(SourceText source, std::uint64_t line) {
  while (source.line < line) source.take_line();
  source.fail(
      fmt::format("{} begins no board: one is Essence', JSON, ASP facts, MiniZinc data, or a grid "
                  "of . Q and #. If it is a title, put # before it",
                  in_quotes(source.text)));
}

void note_title(const Row& row, const SourceText& source, const Control& control) {
  control.note(fmt::format("'{}' line {} is taken as a title", source.file, row.line));
}

std::vector<Row> rows_of(const SourceText& source) {
  std::vector<Row> rows;
  RowReader(source, rows).finish(source.text);
  return rows;
}

/// Checks a row of numbers above the grid, which may be its size or its column numbers.
bool is_size_or_axis(const Row& row, Extent extent) {
  if (row.kind == Row::Kind::size || row.is_lone()) {
    if (row.number() == extent.rows && row.number() == extent.columns) return true;
  }
  return row.has_cells() && (row.cells == std::vector{extent.rows, extent.columns} ||
                             (is_counting(row.cells) && std::ssize(row.cells) == extent.columns));
}

void add_board_row(const Row& row, int index, BoardDraft& draft, const SourceText& source) {
  for (int column = 0; column < std::ssize(row.cells); ++column) {
    const Cell cell = row.cells[column];
    if (is_queen(cell) || cell == 1) {
      draft.fixed.squares.push_back({index, column});
    } else if (cell == mark("#") || cell == mark("*")) {
      draft.blocked.squares.push_back({index, column});
    } else if (!is_open(cell)) {
      source.fail_at(row.line,
                     fmt::format("{} could be a queen or a blocked square; write . for an "
                                 "empty square, Q for a queen and # for a blocked one",
                                 describe_cell(cell)));
    }
  }
}

}  // namespace

void skip_titles(SourceText source, const Control& control) {
  for (const Row& row : rows_of(source)) {
    const bool is_divider = row.is_drawn() && (row.is_uniform() || row.is_doubtful);
    const bool is_blank = row.has_cells() && row.cells[0] == kBlank;
    if (row.kind == Row::Kind::text) {
      note_title(row, source, control);
    } else if (!is_divider && !is_blank) {
      fail_as_no_board(source, row.line);
    }
  }
}

BoardDraft read_grid_board(SourceText source, const Control& control) {
  // A cell takes four bytes, and a blocked square eight more.
  require_memory(12.0 * static_cast<double>(source.text.size()), "this grid");
  std::vector<Row> rows = rows_of(source);
  tidy_rows(rows, source);
  // What look like dividers and comments may be the whole board, such as a blocked one.
  if (std::ranges::none_of(rows, &Row::may_be_in_grid)) rows = rows_of(source);
  std::erase_if(rows, [](const Row& row) {
    return row.has_cells() && row.cells[0] == kBlank && row.is_uniform() && row.is_doubtful;
  });

  std::vector<Row*> grid;
  for (Row& row : rows) {
    if (row.may_be_in_grid() && !row.is_axis()) grid.push_back(&row);
  }
  if (grid.empty()) {
    if (const auto data = std::ranges::find_if(rows, &Row::is_data); data != rows.end())
      fail_as_no_board(source, data->line);
    throw InputError(fmt::format("'{}' has no board in it", source.file));
  }
  require_rectangle(grid, source);
  if (grid.size() > kMaxSearchSide)
    source.fail_at(grid[kMaxSearchSide]->line,
                   fmt::format("a grid may have at most {} rows", kMaxSearchSide));
  const Extent extent{static_cast<int>(grid.size()), static_cast<int>(grid[0]->cells.size())};

  BoardDraft draft{.rows = ParsedNumber{extent.rows, grid[0]->line},
                   .columns = ParsedNumber{extent.columns, grid[0]->line}};
  int next = 0;
  for (const Row& row : rows) {
    // A contest's input ends with 0.
    const bool ends_input =
        next == extent.rows && row.has_cells() && row.is_uniform() && row.cells[0] == 0;
    if (next < extent.rows && &row == grid[next]) {
      add_board_row(row, next++, draft, source);
    } else if (next == 0 && row.kind == Row::Kind::text) {
      note_title(row, source, control);
    } else if (!is_size_or_axis(row, extent) && !ends_input) {
      source.fail_at(row.line, fmt::format("this is no row of the grid, nor its size, {}x{}. If it "
                                           "is a comment, put # before it",
                                           extent.rows, extent.columns));
    }
  }
  return draft;
}

}  // namespace nqueens::notation
