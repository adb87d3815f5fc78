#include "host/notation/forms.hpp"

#include <fmt/format.h>

#include <cctype>
#include <span>
#include <utility>

#include "host/formats/table.hpp"
#include "host/formats/text_file.hpp"
#include "host/notation/facts.hpp"
#include "host/notation/grid.hpp"

namespace nqueens::notation {
namespace {

constexpr std::size_t kLongestHeader = 1000;

std::vector<std::string_view> words_of(std::string_view line) {
  constexpr std::string_view kBetween = " \t,;|[](){}\"'";
  std::vector<std::string_view> words;
  for (std::size_t end = 0, start = 0;
       (start = line.find_first_not_of(kBetween, end)) != std::string_view::npos;) {
    end = std::min(line.find_first_of(kBetween, start), line.size());
    words.push_back(line.substr(start, end - start));
  }
  return words;
}

/// Takes any digits off the front. Past the limit of a side the number stays there.
int take_digits(std::string_view& text) {
  std::int64_t number = 0;
  for (; !text.empty() && is_digit(text[0]); text.remove_prefix(1)) {
    number = std::min<std::int64_t>((10 * number) + (text[0] - '0'), kMaxBoardSide + 1);
  }
  return static_cast<int>(number);
}

/// The rank, then the file, both from 1. Files after z are aa, ab and so on.
std::optional<Square> algebraic_square(std::string_view word) {
  constexpr int kMostLetters = 2;
  if (word.size() > 2 && word[0] == 'Q' && is_letter(word[1])) word.remove_prefix(1);
  int file = 0;
  for (int letters = 0; letters < kMostLetters && !word.empty() && is_letter(word[0]); ++letters) {
    file = (26 * file) + std::tolower(word[0]) - 'a' + 1;
    word.remove_prefix(1);
  }
  const int rank = take_digits(word);
  const bool is_sound = file > 0 && rank > 0 && rank <= kMaxSearchSide && word.empty();
  return is_sound ? std::optional(Square{rank, file}) : std::nullopt;
}

int extent_of(const std::vector<Square>& squares) {
  int extent = 0;
  for (const auto [row, column] : squares) extent = std::max({extent, row, column});
  return extent;
}

/// Lines of squares are a placement each if every one could be whole, and otherwise one together.
std::vector<Written> joined_unless_whole(std::vector<Written> lines, const Declared& declared) {
  const bool are_whole = std::ranges::all_of(lines, [&](const Written& line) {
    const std::size_t queens = line.squares.size();
    return queens > 1 && (std::cmp_greater_equal(queens, extent_of(line.squares)) ||
                          std::cmp_equal(queens, declared.queens.value_or(0)));
  });
  if (are_whole || lines.empty()) return lines;
  for (const Written& line : std::span(lines).subspan(1)) {
    lines[0].squares.insert(lines[0].squares.end(), line.squares.begin(), line.squares.end());
  }
  lines.resize(1);
  return lines;
}

/// How many rows make each grid of a file whose rows are all of one width, if its gaps do not say.
std::optional<std::size_t> regular_height(std::span<const GridRow> rows, const Declared& declared) {
  const std::size_t width = rows[0].cells.size();
  if (std::ranges::any_of(rows, [&](const GridRow& row) { return row.cells.size() != width; }))
    return {};
  if (declared.extent) return std::min<std::size_t>(declared.extent->rows, rows.size());
  if (width == 1) return {};
  if (rows.size() <= width) return rows.size();
  // Gaps at even steps divide rectangles. Any others are only blank lines.
  const auto step = static_cast<std::size_t>(
      std::ranges::find(rows.subspan(1), true, &GridRow::follows_gap) - rows.begin());
  bool is_even = step > 1 && step < rows.size();
  for (std::size_t i = 0; i < rows.size(); ++i)
    is_even = is_even && rows[i].follows_gap == (i % step == 0);
  if (is_even) return step;
  return rows.size() % width == 0 || step < rows.size() ? width : rows.size();
}

}  // namespace

void read_grids(Source source, Reader& reader) {
  const std::vector<GridRow> all = read_grid_rows(source, GridOf::placement);
  if (all.empty()) return;
  const std::optional<std::size_t> height = regular_height(all, reader.declared);
  for (std::span rest(all); !rest.empty();) {
    const auto to_gap =
        std::ranges::find(rest.subspan(1), true, &GridRow::follows_gap) - rest.begin();
    const std::size_t rows = height.value_or(to_gap);
    if (rows > rest.size()) {
      source.fail_at(rest[0].line, fmt::format("the grid that begins here has {} of its {} rows",
                                               rest.size(), rows));
    }
    reader.take({.form = "grid",
                 .line = rest[0].line,
                 .is_numbered = false,
                 .extent = Extent{static_cast<int>(rows), static_cast<int>(rest[0].cells.size())},
                 .squares = squares_with(kQueenCell, rest.first(rows), source)});
    rest = rest.subspan(rows);
  }
}

void read_facts(Source source, Reader& reader) {
  std::vector<Written> lines;
  const auto end_answer = [&] {
    for (Written& each : joined_unless_whole(std::exchange(lines, {}), reader.declared))
      reader.take(std::move(each));
  };
  if (!reader.declared.base) reader.declared.base = 1;
  // A solver's own lines, around its answers, have no facts.
  while (!source.text.empty()) {
    const Source line = source.take_line();
    if (!has_fact(line.text)) {
      const std::string_view text = without_comment(line.text);
      const bool is_slip = text.find('(') != std::string_view::npos && text.ends_with('.');
      if (is_slip ||
          !(is_blank(text) || is_prose(text) || text.find(':') != std::string_view::npos)) {
        line.fail(fmt::format("{} is no fact such as queen(1,2)", in_quotes(text)));
      }
      if (folded(text.substr(0, 10)).starts_with("answer")) end_answer();
      continue;
    }
    Written written{.form = "ASP facts", .line = line.line};
    for (Lexer lexer(line); !lexer.at_end();) {
      if (lexer.take_if(".") || lexer.take_if(",") || lexer.take_if("{") || lexer.take_if("}"))
        continue;
      const std::optional<Fact> fact = take_fact(lexer);
      if (!fact) lexer.fail_wanting("a fact such as queen(1,2)");
      if (fact->kind == Fact::Kind::queen) written.squares.push_back({fact->first, fact->second});
      if (fact->kind == Fact::Kind::size && !reader.declared.extent) {
        reader.declared.extent = Extent{fact->first, fact->first};
      }
    }
    if (!written.squares.empty()) lines.push_back(std::move(written));
  }
  end_answer();
}

bool is_fen(std::string_view line) {
  const std::string_view field = line.substr(0, line.find_first_of(" \t,;"));
  return field.find('/') != std::string_view::npos &&
         field.find_first_of("Qq") != std::string_view::npos &&
         field.find_first_not_of("0123456789/QqKkRrBbNnPp\"") == std::string_view::npos;
}

void read_fen(Source source, Reader& reader) {
  while (!source.text.empty()) {
    const Source line = source.take_line();
    const std::vector<std::string_view> fields = words_of(without_comment(line.text));
    if (fields.empty()) continue;
    Written written{.form = "FEN", .line = line.line, .is_numbered = false};
    Square at;
    int width = 0;
    const std::string ranks = std::string(fields[0]) + '/';
    for (std::string_view rest = ranks; !rest.empty();) {
      const int empty = take_digits(rest);
      if (at.column + empty >= kMaxBoardSide) line.fail("this rank is too wide");
      at.column += empty;
      if (rest[0] == 'Q' || rest[0] == 'q') {
        written.squares.push_back({at.row, at.column++});
      } else if (rest[0] != '/') {
        line.fail(fmt::format("{} is not FEN for queens alone", in_quotes(fields[0])));
      } else if (at.column == 0 || (at.row > 0 && at.column != width)) {
        line.fail(fmt::format("rank {} from the top has {} squares, and the first has {}",
                              at.row + 1, at.column, width));
      } else {
        width = at.column;
        at = {at.row + 1, 0};
      }
      rest.remove_prefix(1);
    }
    written.extent = Extent{at.row, width};
    reader.take(std::move(written));
  }
}

bool is_algebraic(std::string_view line) {
  const std::vector<std::string_view> words = words_of(line.substr(0, kLongestHeader));
  return !words.empty() && algebraic_square(words[0]) &&
         (words.size() == 1 || algebraic_square(words[1]));
}

void read_algebraic(Source source, Reader& reader) {
  std::vector<Written> lines;
  while (!source.text.empty()) {
    const Source line = source.take_line();
    Written written{.form = "algebraic notation", .line = line.line, .is_numbered = false};
    for (const std::string_view word : words_of(without_comment(line.text))) {
      const std::optional<Square> square = algebraic_square(word);
      if (!square) line.fail(fmt::format("{} is no square such as b4", in_quotes(word)));
      written.squares.push_back(*square);
    }
    if (!written.squares.empty()) lines.push_back(std::move(written));
  }
  for (Written& written : joined_unless_whole(std::move(lines), reader.declared)) {
    const int side = extent_of(written.squares);
    const Extent extent = reader.declared.extent.value_or(Extent{side, side});
    for (Square& square : written.squares) {
      if (square.row > extent.rows || square.column > extent.columns) {
        source.fail_at(written.line,
                       fmt::format("file {} of rank {} is off the {}x{} board", square.column,
                                   square.row, extent.rows, extent.columns));
      }
      square = {extent.rows - square.row, square.column - 1};
    }
    written.extent = extent;
    reader.take(std::move(written));
  }
}

bool is_table_header(std::string_view line) {
  int rows = 0;
  int columns = 0;
  const std::vector<std::string_view> words = words_of(line.substr(0, kLongestHeader));
  for (const std::string_view word : words) {
    rows += folded(word) == "row" ? 1 : 0;
    columns += folded(word) == "column" || folded(word) == "col" ? 1 : 0;
  }
  // "The column of each row" is a title.
  return rows == 1 && columns == 1 &&
         (words.size() == 2 || line.find_first_of(",;\t|") != std::string_view::npos);
}

void read_table(Source source, Reader& reader) {
  // The table counts lines itself, and knows no spaces between cells.
  std::string text(source.line - 1, '\n');
  const bool has_only_spaces =
      Source(source).take_line().text.find_first_of(",;\t|") == std::string_view::npos;
  for (Source rest = source; !rest.text.empty(); text += '\n') {
    const std::string_view line = rest.take_line().text;
    if (has_only_spaces) {
      for (const std::string_view word : words_of(without_comment(line))) (text += word) += ',';
    } else if (!without_comment(line).empty()) {
      text += line;
    }
  }
  const Table table(text, std::string(source.file), "row");
  if (!table.has("row")) source.fail("the header must name two columns, Row and Column");
  Written written{.form = "table of rows and columns", .line = source.line};
  for (const Table::Row& row : table.rows()) {
    const auto number = [&](std::string_view column) {
      return static_cast<int>(std::min<std::uint64_t>(row.count(column), kMaxBoardSide + 1));
    };
    written.squares.push_back({number("row"), number(table.has("col") ? "col" : "column")});
  }
  if (!written.squares.empty()) reader.take(std::move(written));
}

}  // namespace nqueens::notation
