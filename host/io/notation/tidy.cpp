#include "host/io/notation/tidy.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace nqueens::notation {
namespace {

using Kind = Row::Kind;

/// Fewer squares than this, each among words, are taken for part of the text.
constexpr std::ptrdiff_t kMinLooseSquares = 3;

bool is_bits(std::span<const Cell> cells) { return std::ranges::all_of(cells, is_bit); }

/// What the rows that are surely in a grid have in common.
class GridStyle {
 public:
  explicit GridStyle(const std::vector<Row>& rows) {
    std::map<std::size_t, int> doubtful_widths;
    for (const Row& row : rows) {
      if (!row.may_be_in_grid() || is_counting(row.cells)) continue;
      if (row.is_uniform() && !is_sure_mark(row.cells[0])) continue;
      const bool has_queen = row.is_doubtful && std::ranges::any_of(row.cells, is_queen) &&
                             std::set(row.cells.begin(), row.cells.end()).size() == 2;
      if (row.is_doubtful && !has_queen && ++doubtful_widths[row.cells.size()] < 3) continue;
      widths_.insert(row.cells.size());
      marks_.insert(row.cells.begin(), row.cells.end());
      has_runs_ = has_runs_ || row.is_run;
    }
  }

  /// Whether a drawn row is in a grid, rather than a divider or a piece of text. One that may be a
  /// mistyped row counts as in, so that it is reported.
  [[nodiscard]] bool includes(const Row& row) const {
    const std::size_t width = row.cells.size();
    const bool fits = widths_.contains(width);
    if (!row.is_uniform()) {
      const auto familiar =
          std::ranges::count_if(row.cells, [&](Cell cell) { return marks_.contains(cell); });
      return !row.is_doubtful || (fits && familiar > 0) || 2 * familiar > std::ssize(row.cells);
    }
    const Cell cell = row.cells[0];
    if (is_sure_mark(cell)) return !row.is_doubtful || (fits && marks_.contains(cell));
    const bool may_be_cell = marks_.contains(cell) || cell == mark("#") || cell == mark("*");
    if (widths_.empty() || !may_be_cell || (row.is_run && !has_runs_ && !fits)) return false;
    return fits || (width > 1 && width <= 2 * *widths_.rbegin() && !is_open(cell));
  }

 private:
  /// Whether a line of only this mark is never a divider.
  static bool is_sure_mark(Cell cell) {
    return cell == mark(".") || is_queen(cell) || is_letter_mark(cell) || is_bit(cell);
  }

  std::set<std::size_t> widths_;
  std::set<Cell> marks_;
  bool has_runs_ = false;
};

void drop_dividers(std::vector<Row>& rows) {
  const GridStyle style(rows);
  std::vector<bool> is_dropped(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Row& row = rows[i];
    if (!row.is_drawn()) continue;
    // One letter above numbers is their name, unless it looks like a digit.
    const bool is_name = row.cells.size() == 1 && is_letter_mark(row.cells[0]) &&
                         !is_one_of(describe_cell(row.cells[0]), {"'O'", "'o'", "'l'", "'I'"}) &&
                         i + 1 < rows.size() && rows[i + 1].has_cells() && !rows[i + 1].is_drawn();
    is_dropped[i] = is_name || !style.includes(row);
    if (is_dropped[i]) row.before = std::max(row.before, Break::gap);
    row.is_doubtful = false;
  }
  drop_rows(rows, is_dropped);
}

/// The number of rows from `first` on whose first cells count up or down, as row numbers do.
std::size_t numbered_rows(std::span<const Row> rows) {
  std::vector<Cell> labels;
  for (const Row& row : rows) {
    if (!row.has_cells() || row.is_run || row.cells.size() < 3 ||
        row.cells.size() != rows[0].cells.size())
      break;
    const auto step = [&](Cell cell) { return std::int64_t{cell} - labels.back(); };
    if (!labels.empty() && std::abs(step(row.cells[0])) != 1) break;
    if (labels.size() > 1 && step(row.cells[0]) != -step(labels[labels.size() - 2])) break;
    labels.push_back(row.cells[0]);
  }
  if (!is_counting(labels)) std::ranges::reverse(labels);
  return is_counting(labels) || (labels.size() == 1 && is_bit(labels[0])) ? labels.size() : 0;
}

/// Takes the row numbers off grids, and off lists that stand under a line of column numbers.
void drop_row_numbers(std::vector<Row>& rows) {
  std::vector<bool> is_dropped(rows.size());
  for (std::size_t first = 0; first < rows.size(); ++first) {
    const std::span block =
        std::span(rows).subspan(first, numbered_rows(std::span(rows).subspan(first)));
    if (block.empty()) continue;
    const auto all = [&](auto holds) { return std::ranges::all_of(block, holds); };
    const bool is_on_both_sides =
        all([](const Row& row) { return row.is_drawn() && row.cells.back() == row.cells[0]; });
    const std::size_t width = block[0].cells.size() - (is_on_both_sides ? 2 : 1);
    const bool has_header = first > 0 && rows[first - 1].has_cells() && width > 2 &&
                            rows[first - 1].cells.size() == width &&
                            is_counting(rows[first - 1].cells);
    const bool is_grid = block.size() > 2 && width > 2 &&
                         (std::ranges::any_of(block, &Row::is_drawn) || all([](const Row& row) {
                            return is_bits(std::span(row.cells).subspan(1));
                          }));
    if (has_header || is_grid) {
      if (has_header) is_dropped[first - 1] = true;
      for (Row& row : block) {
        row.cells.erase(row.cells.begin());
        row.cells.resize(width);
      }
    }
    first += block.size() - 1;
  }
  drop_rows(rows, is_dropped);
}

/// Atoms such as `at(1,3)` are the queens unless the file has `queen` facts. Beside those, a few
/// atoms are more likely typos than another relation.
void settle_atoms(std::vector<Row>& rows, const SourceText& source) {
  const auto facts = std::ranges::count(rows, Kind::fact, &Row::kind);
  std::map<std::string, std::ptrdiff_t> atoms;
  for (const Row& row : rows) {
    if (row.kind == Kind::atom) ++atoms[row.text];
  }
  for (Row& row : rows) {
    if (row.kind != Kind::atom) continue;
    if (facts > 0 && atoms[row.text] < facts)
      source.fail_at(row.line,
                     fmt::format("{} is no fact such as queen(1,2)", in_quotes(row.text)));
    if (facts > 0 || atoms[row.text] < kMinLooseSquares) demote(row);
  }
}

/// A doubtful row of numbers is data if the file has no other, or if it is one of several squares.
void settle_numbers(std::vector<Row>& rows) {
  const auto is_square = [](const Row& row) { return row.is_doubtful && row.cells.size() == 2; };
  const bool has_squares = std::ranges::count_if(rows, is_square) >= kMinLooseSquares;
  const bool has_data = has_squares || std::ranges::any_of(rows, [](const Row& row) {
                          return row.is_data() && !row.is_doubtful;
                        });
  for (Row& row : rows) {
    if (!row.is_doubtful || row.cells[0] == kBlank) continue;
    const bool is_data = is_square(row) && has_squares;
    const bool is_only_data = !has_data && row.has_cells() && !row.is_axis();
    if (!is_data && !is_only_data) demote(row);
    row.is_doubtful = false;
  }
}

}  // namespace

void demote(Row& row) { row = {.kind = Kind::text, .before = row.before, .line = row.line}; }

void tidy_rows(std::vector<Row>& rows, const SourceText& source) {
  drop_dividers(rows);
  drop_row_numbers(rows);
  settle_atoms(rows, source);
  settle_numbers(rows);
}

}  // namespace nqueens::notation
