// Finds a file's form from its first line of data.
#include "host/io/notation/placements.hpp"

#include <fmt/format.h>

#include <array>
#include <iterator>

#include "host/io/notation/facts.hpp"
#include "host/io/notation/forms.hpp"
#include "host/io/notation/grid.hpp"
#include "host/io/notation/number_lists.hpp"
#include "host/support/strings.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::notation {
namespace {

constexpr std::size_t kHeadBytes = std::size_t{1} << 20;
constexpr auto kNowhere = std::string_view::npos;

using ReadWhole = void (*)(Source, Reader&);

void read_lists(Source source, Reader& reader) {
  NumberLists lists(source, reader);
  lists.scan(source.text);
  lists.finish();
}

/// Lines of 0, 1 and - may be a grid or lists. A grid has rows, and one sign for an empty square;
/// and whoever gives a base or a board for lines of 1 and - means lists.
bool is_grid(Source source, const Declared& declared) {
  std::string cells;
  std::size_t rows = 0;
  while (!source.text.empty()) {
    const std::string_view line = trim(source.take_line().text);
    if (is_grid_line(line, GridOf::placement)) {
      const std::string_view data = line.starts_with('#') ? line : without_comment(line);
      if (std::ranges::any_of(data,
                              [](char c) {
                                return static_cast<unsigned char>(c) >= 0x80 || c == 'Q' ||
                                       c == 'q' || c == '*' || c == '_';
                              }) ||
          (data.find('.') != kNowhere && data.find_first_of("01") == kNowhere)) {
        return true;
      }
      std::ranges::copy_if(data, std::back_inserter(cells),
                           [](char c) { return is_digit(c) || c == '-'; });
      rows += std::max<std::size_t>(1, std::ranges::count(data, '[') / 2);
    } else if (!is_prose(line) && std::ranges::any_of(without_comment(line), is_digit)) {
      return false;
    }
  }
  const bool may_be_lists = cells.find('0') != kNowhere || declared.base || declared.extent;
  return rows > 1 && cells.size() > rows && (cells.find('-') == kNowhere || !may_be_lists);
}

ReadWhole grid_or_lists(const Source& source, const Declared& declared) {
  return is_grid(source, declared) ? read_grids : read_lists;
}

/// Takes one value of any depth, and returns its text.
Source take_value(Lexer& lexer, const Source& source) {
  const Token first = lexer.peek();
  Token last;
  std::int64_t depth = 0;
  do {
    if (lexer.at_end()) lexer.fail_wanting("the rest of this JSON");
    last = lexer.take();
    if (last.kind != Token::Kind::mark) continue;
    if (last.is("[") || last.is("{")) ++depth;
    if (last.is("]") || last.is("}")) --depth;
  } while (depth > 0);
  return {source.file, {first.text.begin(), last.text.end()}, first.line};
}

/// Takes a number, and keeps it if it says something of the placements.
void take_setting(const Token& key, Lexer& lexer, Extent& extent, Declared& own) {
  if (key.is("n")) extent.rows = extent.columns = lexer.take_number();
  if (key.is("rows")) extent.rows = lexer.take_number();
  if (key.is("columns")) extent.columns = lexer.take_number();
  if (key.is("queens")) own.queens = lexer.take_number();
  if (key.is("base")) own.base = lexer.take_number();
  // A number such as 1e-05 is several tokens.
  while (!lexer.at_end() && !lexer.peek().is(",") && !lexer.peek().is("}")) lexer.take();
}

/// As `solve`, `list` and `evolve` print it.
void read_json(Source source, Reader& reader) {
  constexpr std::array kKeys{"solution", "solutions", "best", "placement", "board", "queens"};
  Declared own;
  Extent extent;
  std::optional<Source> placements;
  Lexer lexer(source);
  lexer.expect("{");
  while (!lexer.take_if("}")) {
    const Token key = lexer.take();
    lexer.expect(":");
    if (lexer.peek().kind == Token::Kind::number) {
      take_setting(key, lexer, extent, own);
    } else if (const Source value = take_value(lexer, source);
               value.text.starts_with('[') &&
               std::ranges::any_of(kKeys, [&](auto name) { return key.is(name); })) {
      if (placements) value.fail("a second key holds placements");
      placements = value;
    }
    lexer.take_if(",");
  }
  if (!lexer.at_end()) lexer.fail_wanting("the end of the file");
  if (!placements) source.fail("this JSON has no list under 'solution', 'solutions' or 'best'");
  if (own.base > 1) source.fail("the base must be 0 or 1");

  Declared& declared = reader.declared;
  if (!declared.extent && extent.rows > 0 && extent.columns > 0) declared.extent = extent;
  if (!declared.queens) declared.queens = own.queens;
  if (!declared.base) declared.base = own.base;
  (own.base ? read_lists : grid_or_lists(*placements, declared))(*placements, reader);
}

/// Whether the line is numbers, perhaps after a label.
bool has_list(std::string_view line) {
  constexpr std::size_t kFarEnough = 200;
  line = line.substr(0, kFarEnough);
  const std::size_t label_end = line.find_first_of(":=[");
  if (!is_letter(line[0]) || label_end == kNowhere) return !is_prose(line) || line.starts_with('[');
  line = trim(line.substr(label_end + (line[label_end] == '[' ? 0 : 1)));
  std::size_t numbers = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool follows_digit = i > 0 && is_digit(line[i - 1]);
    if (follows_digit && line[i] == '-') return false;  // A date.
    numbers += is_digit(line[i]) && !follows_digit ? 1 : 0;
  }
  const bool goes_on = line.starts_with('(') && line.find(')') == kNowhere;
  return line.starts_with('[') ||
         ((numbers > 1 || goes_on) && line.find_first_not_of("0123456789-,; \t(){}") == kNowhere);
}

/// As in `Solution #1: ...`, where the # begins no comment.
bool has_numbered_label(std::string_view line) {
  line = trim(line);
  const std::size_t hash = line.find('#');
  return hash != kNowhere && hash + 1 < line.size() && is_digit(line[hash + 1]) &&
         is_letter(line[0]) && line.find_first_of(":=[") > hash && has_list(line);
}

bool is_json_object(const Source& source) {
  Lexer lexer(source);
  return lexer.take_if("{") && lexer.take().kind == Token::Kind::name && lexer.peek().is(":");
}

/// Nothing if the source's first line, which is given without its comment, is a title.
ReadWhole form_beginning(std::string_view line, const Source& source, const Declared& declared) {
  if (line.starts_with('{') && is_json_object(source)) return read_json;
  if (has_fact(line)) return read_facts;
  if (is_fen(line.substr(line.starts_with('"') ? 1 : 0))) return read_fen;
  if (is_algebraic(line)) return read_algebraic;
  if (is_table_header(line)) return read_table;
  if (is_grid_line(line, GridOf::placement) || has_list(line))
    return grid_or_lists(source, declared);
  return nullptr;
}

/// Takes any titles off the source. Nothing if it has no data.
ReadWhole find_form(Source& source, const Reader& reader) {
  Source rest = source;
  Titles titles(reader.control);
  while (!rest.text.empty()) {
    const Source from_here = rest;
    const Source line = rest.take_line();
    const std::string_view text =
        has_numbered_label(line.text) ? trim(line.text) : without_comment(line.text);
    if (is_blank(text)) {
      const bool begins_blocked = is_grid_line(line.text, GridOf::placement);
      if (begins_blocked && is_grid(from_here, reader.declared)) return read_grids;
      continue;
    }
    const ReadWhole form = form_beginning(text, from_here, reader.declared);
    if (form != nullptr) {
      source = from_here;
      return form;
    }
    titles.take(line, "placement");
  }
  return nullptr;
}

}  // namespace

void read_placements(std::string_view file, const MoreText& more, Reader& reader) {
  std::string text;
  bool has_more = true;
  while (has_more && text.size() < kHeadBytes) has_more = more(text);
  Source source{file, text};
  const ReadWhole form = find_form(source, reader);
  if (form == nullptr && !has_more) return;

  if (form == read_lists || form == nullptr) {
    NumberLists lists(source, reader);
    lists.scan(source.text);
    while (has_more) {
      text.clear();
      has_more = more(text);
      lists.scan(text);
    }
    if (!reader.control.stop.stop_requested()) lists.finish();
    return;
  }
  const std::size_t skipped = text.size() - source.text.size();
  while (has_more && text.size() <= kMaxFileBytes) has_more = more(text);
  if (has_more) {
    throw InputError(fmt::format("'{}' is over {} MiB, which only lists of numbers may be", file,
                                 kMaxFileBytes >> 20));
  }
  source.text = std::string_view(text).substr(skipped);
  if (!reader.control.stop.stop_requested()) form(source, reader);
}

}  // namespace nqueens::notation
