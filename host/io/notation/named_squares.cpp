#include "host/io/notation/named_squares.hpp"

#include <fmt/format.h>

#include <cctype>
#include <utility>

#include "host/support/strings.hpp"

namespace nqueens::notation {
namespace {

using enum TokenType;
using Kind = Row::Kind;

/// Whether the tokens from `index` on are of these types.
bool matches(Tokens tokens, std::size_t index, std::initializer_list<TokenType> types) {
  return std::ranges::all_of(types,
                             [&](TokenType type) { return at(tokens, index++).type == type; });
}

bool is_name(const LineToken& token) {
  return token.type == word || (token.type == marks && !fold_name(token.text).empty());
}

/// Removes any digits from the front and returns their value.
Cell take_digits(std::string_view& text) {
  std::int64_t value = 0;
  for (; !text.empty() && is_digit(text[0]); text.remove_prefix(1))
    value = std::min<std::int64_t>((10 * value) + (text[0] - '0'), kTooLarge);
  return static_cast<Cell>(value);
}

bool begins_fact(Tokens tokens, std::size_t index) {
  return index == 0 || tokens[index - 1].type == close || tokens[index - 1].text == ".";
}

/// The 8 of `board(8)` or `num(1..8)`.
std::optional<Cell> size_in_fact(std::string_view name, std::string_view argument) {
  argument.remove_prefix(argument.find_last_of('.') + 1);
  if (!is_one_of(name, {"board", "size", "num", "line", "row", "col", "column"}) ||
      !is_digits(argument)) {
    return std::nullopt;
  }
  return take_digits(argument);
}

/// `queen(1,3)`, `num(1..8)` and other atoms.
std::vector<Row> read_atoms(Tokens tokens, const SourceText& line) {
  std::vector<Row> rows;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view text = tokens[i].text;
    if (at(tokens, i + 1).text != "(" || !is_name(tokens[i])) continue;
    const std::string name = fold_name(text);
    const bool is_fact = is_one_of(name, {"queen", "q"});
    if (!is_fact && tokens[i + 1].text.begin() != text.end()) continue;
    const std::string_view argument = at(tokens, i + 2).text;
    if (matches(tokens, i + 2, {number, comma, number, close})) {
      if (is_one_of(name, {"block", "blocked"}))
        line.fail("this blocks a square; give the board with --board");
      // `-queen(1,1)` says that there is none.
      if (text.starts_with('-')) continue;
      rows.push_back({.kind = is_fact ? Kind::fact : Kind::atom,
                      .cells = {tokens[i + 2].value, tokens[i + 4].value},
                      .text = is_fact ? "" : name});
    } else if (is_fact && !argument.empty() && is_digit(argument[0]) && begins_fact(tokens, i)) {
      line.fail(fmt::format("{} is no fact such as queen(1,2)",
                            in_quotes({text.begin(), line.text.end()})));
    } else if (const std::optional<Cell> size = size_in_fact(name, argument);
               size && at(tokens, i + 3).type == close) {
      rows.push_back({.kind = Kind::size_fact, .cells = {*size}});
    }
  }
  return rows;
}

/// `1: 3`, `q1 = 3`, `q[1] = 3`, `Row 1: 3` and the like.
std::vector<Row> read_entries(Tokens tokens) {
  std::vector<Row> rows;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    // The value must stand alone, unlike those of `1: 2 4 1 3`, `1: 2, 4` and `10:30:00`.
    if (!matches(tokens, i, {assign, number}) || at(tokens, i + 2).type == assign) continue;
    const std::size_t next = i + (at(tokens, i + 2).type == comma ? 3 : 2);
    if (at(tokens, next).is_cell() && !is_name(tokens[next]) && at(tokens, next).text != "." &&
        at(tokens, next + 1).type != assign) {
      continue;
    }
    const bool is_wrapped = tokens[i - 1].type == close || tokens[i - 1].type == quote;
    const std::size_t key = i - (is_wrapped ? 2 : 1);
    std::string_view index = at(tokens, key).text;
    std::string_view name = index.substr(0, index.find_last_not_of(kDigits) + 1);
    index.remove_prefix(name.size());
    if (index.empty() || matches(tokens, key - 2, {number, assign, number})) continue;
    if (name.empty() && tokens[i - 1].type == close) {
      name = at(tokens, key - 2).text;
    } else if (name.empty() && is_name(at(tokens, key - 1))) {
      name = tokens[key - 1].text;
      if (!axis_named(name) && !is_one_of(fold_name(name), {"queen", "q"})) continue;
    }
    rows.push_back({.kind = Kind::entry,
                    .is_doubtful = true,
                    .cells = {take_digits(index), tokens[i + 1].value},
                    .text = fold_name(name)});
  }
  return rows;
}

/// `row 1, column 3` or `{"col": 3, "row": 1}`.
std::vector<Row> read_axes(Tokens tokens) {
  std::vector<Row> rows;
  std::optional<Cell> row;
  std::optional<Cell> column;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::optional<Axis> axis = tokens[i].text.size() < 10 && is_name(tokens[i])
                                         ? axis_named(tokens[i].text)
                                         : std::nullopt;
    if (!axis) continue;
    std::size_t value = i + 1;
    while (at(tokens, value).type == quote || at(tokens, value).type == assign) ++value;
    const bool needs_assign = tokens[i].text.size() == 1;  // `x 1` may be cells.
    if (at(tokens, value).type == number && (!needs_assign || tokens[value - 1].type == assign))
      (axis == Axis::row ? row : column) = tokens[value].value;
    if (!row || !column) continue;
    rows.push_back({.kind = Kind::named, .is_doubtful = true, .cells = {*row, *column}});
    row = column = std::nullopt;
  }
  return rows;
}

/// A square such as b4 or Qb4. The files after z are aa, ab and so on.
std::optional<Row> algebraic_square(std::string_view text) {
  constexpr int kMaxLetters = 2;
  if (text.size() > 2 && text[0] == 'Q' && is_letter(text[1])) text.remove_prefix(1);
  int file = 0;
  for (int letters = 0; letters < kMaxLetters && !text.empty() && is_letter(text[0]); ++letters) {
    file = (26 * file) + std::tolower(text[0]) - 'a' + 1;
    text.remove_prefix(1);
  }
  const Cell rank = text.starts_with('0') ? 0 : take_digits(text);
  if (file == 0 || rank == 0 || rank > kMaxSearchSide || !text.empty()) return std::nullopt;
  return Row{.kind = Kind::algebraic, .cells = {rank, file}};
}

std::vector<Row> read_algebraic(Tokens tokens, const SourceText& line) {
  std::vector<Row> rows;
  for (const LineToken& token : tokens) {
    if (token.type > word) continue;
    std::optional<Row> square = token.type == word ? algebraic_square(token.text) : std::nullopt;
    if (!square && rows.size() < (token.text.size() == 1 && is_letter(token.text[0]) ? 1U : 2U))
      return {};
    if (!square) line.fail(fmt::format("{} is no square such as b4", in_quotes(token.text)));
    rows.push_back(*std::move(square));
  }
  return rows;
}

bool is_fen(const LineToken& token) {
  const std::string_view text = token.text;
  return text.size() > 2 && text.find('/') != kNotFound && text.find_first_of("Qq") != kNotFound &&
         text.find_first_of(kDigits) != kNotFound &&
         text.find_first_not_of("0123456789/QqKkRrBbNnPp") == kNotFound;
}

Row read_fen(std::string_view field, const SourceText& line) {
  ParsedPlacement parsed{.form = "FEN", .line = line.line, .may_be_one_based = false};
  Square next;
  int width = 0;
  const std::string ranks = std::string(field) + '/';
  for (std::string_view rest = ranks; !rest.empty(); rest.remove_prefix(1)) {
    const int empty = take_digits(rest);
    if (next.column + empty >= kMaxBoardSide) line.fail("this rank is too wide");
    next.column += empty;
    if (rest[0] == 'Q' || rest[0] == 'q') {
      parsed.squares.push_back({next.row, next.column++});
    } else if (rest[0] != '/') {
      line.fail(fmt::format("{} is not FEN for queens alone", in_quotes(field)));
    } else if (next.column == 0 || (next.row > 0 && next.column != width)) {
      line.fail(fmt::format("rank {} from the top has {} squares, and the first has {}",
                            next.row + 1, next.column, width));
    } else {
      width = next.column;
      next = {next.row + 1, 0};
    }
  }
  parsed.extent = Extent{next.row, width};
  return {.kind = Kind::placement,
          .placement = std::make_shared<ParsedPlacement>(std::move(parsed))};
}

}  // namespace

std::optional<Axis> axis_named(std::string_view word) {
  const std::string name = fold_name(word);
  if (name == "row" || name == "y") return Axis::row;
  if (name == "col" || name == "column" || name == "x") return Axis::column;
  return std::nullopt;
}

std::vector<Row> read_named_squares(Tokens tokens, const SourceText& line) {
  if (const auto fen = std::ranges::find_if(tokens, is_fen); fen != tokens.end()) {
    if (std::ranges::count_if(tokens, is_fen) > 1)
      line.fail("there is more than one FEN; give each a line of its own");
    return {read_fen(fen->text, line)};
  }
  std::vector<Row> rows = read_axes(tokens);
  if (rows.empty()) rows = read_entries(tokens);
  if (rows.empty()) rows = read_atoms(tokens, line);
  if (!rows.empty()) return rows;

  const auto label_end = std::ranges::find(tokens, assign, &LineToken::type);
  if (label_end == tokens.end()) return read_algebraic(tokens, line);
  rows = read_algebraic({label_end, tokens.end()}, line);
  for (Row& row : rows) row.is_doubtful = true;
  return rows;
}

}  // namespace nqueens::notation
