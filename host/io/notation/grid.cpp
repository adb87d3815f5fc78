#include "host/io/notation/grid.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "host/support/strings.hpp"

namespace nqueens::notation {
namespace {

constexpr char kUnknown = '?';
constexpr std::string_view kSeparators = " \t,;|[](){}\"'";

constexpr auto kGlyphs = std::to_array<std::pair<std::string_view, char>>(
    {{"\u265B", kQueenCell}, {"\u2655", kQueenCell}, {"\u00B7", kOpenCell}, {"\uFE0F", ' '}});

/// Removes one character. Returns its cell, the character itself for a separator, or `kUnknown`.
char take_symbol(std::string_view& text, GridKind kind) {
  for (const auto& [glyph, cell] : kGlyphs) {
    if (!text.starts_with(glyph)) continue;
    text.remove_prefix(glyph.size());
    return cell;
  }
  const char c = text.front();
  text.remove_prefix(1);
  const bool of_placement = kind == GridKind::placement;
  if (c == '.' || c == '_' || c == '-' || (of_placement && c == '0')) return kOpenCell;
  if (c == 'Q' || c == 'q' || (of_placement && (c == '*' || c == '1'))) return kQueenCell;
  if (c == '#' || c == '*') return kBlockedCell;
  return kSeparators.find(c) == std::string_view::npos ? kUnknown : c;
}

/// Like `take_symbol`, for a matrix of numbers, where `1.` and `1.0` mean 1.
char take_entry(std::string_view& text) {
  const bool is_number = is_digit(text[0]);
  const char symbol = take_symbol(text, GridKind::placement);
  if (is_number && text.starts_with('.'))
    text.remove_prefix(std::min(text.size(), text.find_first_not_of('0', 1)));
  return symbol;
}

constexpr bool is_cell(char symbol) {
  return symbol == kOpenCell || symbol == kQueenCell || symbol == kBlockedCell;
}

/// The rest of the line from the first character that no grid may contain; empty if there is none.
std::string_view invalid_suffix(std::string_view line, GridKind kind) {
  for (std::string_view rest = line; !line.empty(); line = rest) {
    if (take_symbol(rest, kind) == kUnknown) break;
  }
  return line;
}

/// Whether the line is a comment such as `# -----`. A grid row with a space after its first cell
/// would have one after its second cell too.
bool is_banner(std::string_view line) {
  if (!line.starts_with("# ") && !line.starts_with("#\t")) return false;
  const std::string_view word = trim(line.substr(2)).substr(0, 2);
  return word.size() == 2 && static_cast<unsigned char>(word[0]) < 0x80 &&
         word.find_first_of(kSeparators) == std::string_view::npos;
}

/// The line without its comment. A `#` is a blocked cell, unless words follow it.
std::string_view grid_part(std::string_view line, GridKind kind) {
  if (is_banner(trim(line))) return {};
  const std::string_view invalid = invalid_suffix(line, kind);
  if (invalid.empty()) return line;
  const std::string_view before = line.substr(0, line.size() - invalid.size());
  if (trim(before).starts_with('#') && is_prose(line)) return {};
  if (without_comment(invalid).empty()) return before;
  const std::size_t hash = before.rfind('#');
  const bool are_words =
      invalid.find_first_of(".*#") == std::string_view::npos || is_prose(invalid);
  return hash != std::string_view::npos && are_words ? before.substr(0, hash) : line;
}

bool is_border(std::string_view line) {
  return line.find_first_of("+=") != std::string_view::npos &&
         line.find_first_not_of("+=-| \t") == std::string_view::npos;
}

/// Collects grid rows, one line of text at a time.
class RowReader {
 public:
  explicit RowReader(GridKind kind) : kind_(kind) {}

  void take(const SourceText& line) {
    if (is_border(line.text)) return;
    const std::string_view part = grid_part(line.text, kind_);
    if (const std::string_view invalid = invalid_suffix(part, kind_); !invalid.empty()) {
      if (kind_ == GridKind::board && is_prose(part)) {
        line.fail(fmt::format("{} is no row of the grid. If it is a comment, put # before it",
                              in_quotes(trim(part))));
      }
      if (!is_prose(part)) {
        line.fail(
            fmt::format("{} is no cell of a grid; write . for an empty square, Q for a queen "
                        "and # for a blocked one",
                        in_quotes(invalid)));
      }
      after_gap_ = true;
    } else if (is_blank(line.text)) {
      after_gap_ = true;
    } else {
      take_cells(part, line);
    }
  }

  /// Returns the rows. If the grid writes empty squares with another character, a line of dashes is
  /// a divider and is dropped.
  std::vector<GridRow> finish() {
    if (!has_other_empty_) return std::move(rows_);
    for (const std::size_t divider : dashed_rows_) {
      rows_[divider].cells.clear();
      if (divider + 1 < rows_.size()) rows_[divider + 1].follows_gap = true;
    }
    std::erase_if(rows_, [](const GridRow& row) { return row.cells.empty(); });
    return std::move(rows_);
  }

 private:
  void take_cells(std::string_view text, const SourceText& line) {
    std::size_t cells_since_quote = 0;
    int commas_since_cell = 0;
    is_dashes_ = trim(text).find_first_not_of('-') == std::string_view::npos;
    if (!is_dashes_ && text.find_first_of("._0") != std::string_view::npos) has_other_empty_ = true;
    const bool is_matrix = kind_ == GridKind::placement && text.find('0') != std::string_view::npos;
    while (!text.empty()) {
      const char symbol = is_matrix ? take_entry(text) : take_symbol(text, kind_);
      if (is_cell(symbol)) {
        add_cell(symbol, commas_since_cell, line);
        ++cells_since_quote;
        commas_since_cell = 0;
      } else if (symbol == ',' || symbol == ';') {
        ++commas_since_cell;
      } else if (symbol == '"' || symbol == '\'') {
        if (std::exchange(cells_since_quote, 0) > 1) end_row(line);
      } else if (symbol == ']' || symbol == ')' || symbol == '}') {
        if (!end_row(line)) after_gap_ = true;
      }
    }
    end_row(line);
  }

  void add_cell(char symbol, int commas_since_cell, const SourceText& line) {
    if (commas_since_cell > 1 && !cells_.empty()) {
      line.fail("a cell is left out; write . for an empty square");
    }
    if (cells_.size() == kMaxSearchSide) {
      line.fail(fmt::format("a grid may be at most {} squares wide", kMaxSearchSide));
    }
    cells_ += symbol;
  }

  bool end_row(const SourceText& line) {
    if (cells_.empty()) return false;
    if (is_dashes_) dashed_rows_.push_back(rows_.size());
    rows_.push_back({std::exchange(cells_, {}), line.line, std::exchange(after_gap_, false)});
    return true;
  }

  GridKind kind_;
  std::vector<GridRow> rows_;
  std::string cells_;
  bool after_gap_ = true;
  bool is_dashes_ = false;
  bool has_other_empty_ = false;
  std::vector<std::size_t> dashed_rows_;
};

}  // namespace

bool is_grid_line(std::string_view line, GridKind kind) {
  line = grid_part(line, kind);
  return invalid_suffix(line, kind).empty() &&
         line.find_first_not_of(kSeparators) != std::string_view::npos;
}

std::vector<GridRow> read_grid_rows(SourceText source, GridKind kind) {
  RowReader reader(kind);
  while (!source.text.empty()) reader.take(source.take_line());
  std::vector<GridRow> rows = reader.finish();
  // A row of only # is a divider if it is a single # in a wider grid, or over twice as wide as the
  // grid.
  const auto is_divider = [](const GridRow& row) {
    return row.cells.find_first_not_of(kBlockedCell) == std::string::npos;
  };
  if (const auto first = std::ranges::find_if_not(rows, is_divider); first != rows.end()) {
    const std::size_t width = first->cells.size();
    std::erase_if(rows, [&](const GridRow& row) {
      return is_divider(row) && (row.cells.size() == 1 ? width > 1 : row.cells.size() > 2 * width);
    });
  }
  return rows;
}

std::vector<Square> squares_with(char cell, std::span<const GridRow> rows,
                                 const SourceText& source) {
  std::vector<Square> squares;
  for (int row = 0; std::cmp_less(row, rows.size()); ++row) {
    const std::string& cells = rows[row].cells;
    if (cells.size() != rows[0].cells.size()) {
      source.fail_at(rows[row].line,
                     fmt::format("this row has {} squares, and that of line {} has {}",
                                 cells.size(), rows[0].line, rows[0].cells.size()));
    }
    for (int column = 0; std::cmp_less(column, cells.size()); ++column) {
      if (cells[column] == cell) squares.push_back({row, column});
    }
  }
  return squares;
}

}  // namespace nqueens::notation
