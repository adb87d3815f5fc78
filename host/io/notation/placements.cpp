// Detects a placement file's form from its first line of data, and reads the JSON form.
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

/// How much of the file is read before its form is detected.
constexpr std::size_t kHeadBytes = std::size_t{1} << 20;
constexpr auto kNotFound = std::string_view::npos;

using FormReader = void (*)(SourceText, ReadContext&);

void read_lists(SourceText source, ReadContext& context) {
  NumberListReader lists(source, context);
  lists.scan(source.text);
  lists.finish();
}

/// Lines of 0, 1 and - may be a grid or lists of columns. They are a grid if there are several rows
/// and only one symbol for an empty square. Lines of 1 and - are lists if a base or a board is
/// declared.
bool is_grid(SourceText source, const DeclaredSettings& declared) {
  std::string cells;
  std::size_t rows = 0;
  while (!source.text.empty()) {
    const std::string_view line = trim(source.take_line().text);
    if (is_grid_line(line, GridKind::placement)) {
      const std::string_view data = line.starts_with('#') ? line : without_comment(line);
      if (std::ranges::any_of(data,
                              [](char c) {
                                return static_cast<unsigned char>(c) >= 0x80 || c == 'Q' ||
                                       c == 'q' || c == '*' || c == '_';
                              }) ||
          (data.find('.') != kNotFound && data.find_first_of("01") == kNotFound)) {
        return true;
      }
      std::ranges::copy_if(data, std::back_inserter(cells),
                           [](char c) { return is_digit(c) || c == '-'; });
      rows += std::max<std::size_t>(1, std::ranges::count(data, '[') / 2);
    } else if (!is_prose(line) && std::ranges::any_of(without_comment(line), is_digit)) {
      return false;
    }
  }
  const bool may_be_lists = cells.find('0') != kNotFound || declared.base || declared.extent;
  return rows > 1 && cells.size() > rows && (cells.find('-') == kNotFound || !may_be_lists);
}

FormReader grid_or_lists(const SourceText& source, const DeclaredSettings& declared) {
  return is_grid(source, declared) ? read_grids : read_lists;
}

/// Takes one value of any depth, and returns its text.
SourceText take_value(Lexer& lexer, const SourceText& source) {
  const Token first = lexer.peek();
  Token last;
  std::int64_t depth = 0;
  do {
    if (lexer.at_end()) lexer.fail_expected("the rest of this JSON");
    last = lexer.take();
    if (last.kind != Token::Kind::punctuation) continue;
    if (last.is("[") || last.is("{")) ++depth;
    if (last.is("]") || last.is("}")) --depth;
  } while (depth > 0);
  return {source.file, {first.text.begin(), last.text.end()}, first.line};
}

/// Takes a number, and records it if `key` is a setting that applies to the placements.
void take_setting(const Token& key, Lexer& lexer, Extent& extent, DeclaredSettings& in_file) {
  if (key.is("n")) extent.rows = extent.columns = lexer.take_number();
  if (key.is("rows")) extent.rows = lexer.take_number();
  if (key.is("columns")) extent.columns = lexer.take_number();
  if (key.is("queens")) in_file.queens = lexer.take_number();
  if (key.is("base")) in_file.base = lexer.take_number();
  // A number such as 1e-05 is several tokens.
  while (!lexer.at_end() && !lexer.peek().is(",") && !lexer.peek().is("}")) lexer.take();
}

/// Reads the JSON object that `solve`, `list` and `evolve` print.
void read_json(SourceText source, ReadContext& context) {
  constexpr std::array kKeys{"solution", "solutions", "best", "placement", "board", "queens"};
  DeclaredSettings in_file;
  Extent extent;
  std::optional<SourceText> placements;
  Lexer lexer(source);
  lexer.expect("{");
  while (!lexer.take_if("}")) {
    const Token key = lexer.take();
    lexer.expect(":");
    if (lexer.peek().kind == Token::Kind::number) {
      take_setting(key, lexer, extent, in_file);
    } else if (const SourceText value = take_value(lexer, source);
               value.text.starts_with('[') &&
               std::ranges::any_of(kKeys, [&](auto name) { return key.is(name); })) {
      if (placements) value.fail("a second key holds placements");
      placements = value;
    }
    lexer.take_if(",");
  }
  if (!lexer.at_end()) lexer.fail_expected("the end of the file");
  if (!placements) source.fail("this JSON has no list under 'solution', 'solutions' or 'best'");
  if (in_file.base > 1) source.fail("the base must be 0 or 1");

  DeclaredSettings& declared = context.declared;
  if (!declared.extent && extent.rows > 0 && extent.columns > 0) declared.extent = extent;
  if (!declared.queens) declared.queens = in_file.queens;
  if (!declared.base) declared.base = in_file.base;
  (in_file.base ? read_lists : grid_or_lists(*placements, declared))(*placements, context);
}

/// Whether the line is numbers, perhaps after a label.
bool has_list(std::string_view line) {
  constexpr std::size_t kMaxScannedBytes = 200;
  line = line.substr(0, kMaxScannedBytes);
  const std::size_t label_end = line.find_first_of(":=[");
  if (!is_letter(line[0]) || label_end == kNotFound)
    return !is_prose(line) || line.starts_with('[');
  line = trim(line.substr(label_end + (line[label_end] == '[' ? 0 : 1)));
  std::size_t numbers = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool follows_digit = i > 0 && is_digit(line[i - 1]);
    if (follows_digit && line[i] == '-') return false;  // A date.
    numbers += is_digit(line[i]) && !follows_digit ? 1 : 0;
  }
  const bool goes_on = line.starts_with('(') && line.find(')') == kNotFound;
  return line.starts_with('[') ||
         ((numbers > 1 || goes_on) && line.find_first_not_of("0123456789-,; \t(){}") == kNotFound);
}

/// Whether the line is like `Solution #1: ...`, where the # does not start a comment.
bool has_numbered_label(std::string_view line) {
  line = trim(line);
  const std::size_t hash = line.find('#');
  return hash != kNotFound && hash + 1 < line.size() && is_digit(line[hash + 1]) &&
         is_letter(line[0]) && line.find_first_of(":=[") > hash && has_list(line);
}

bool is_json_object(const SourceText& source) {
  Lexer lexer(source);
  return lexer.take_if("{") && lexer.take().kind == Token::Kind::name && lexer.peek().is(":");
}

/// The reader for the form that `line` starts, or null if it is a title. `line` is the first line
/// of `source`, without its comment.
FormReader detect_form(std::string_view line, const SourceText& source,
                       const DeclaredSettings& declared) {
  if (line.starts_with('{') && is_json_object(source)) return read_json;
  if (has_fact(line)) return read_facts;
  if (is_fen(line.substr(line.starts_with('"') ? 1 : 0))) return read_fen;
  if (is_algebraic(line)) return read_algebraic;
  if (is_table_header(line)) return read_table;
  if (is_grid_line(line, GridKind::placement) || has_list(line))
    return grid_or_lists(source, declared);
  return nullptr;
}

/// Removes any titles from `source` and returns its form's reader, or null if there is no data.
FormReader find_form(SourceText& source, const ReadContext& context) {
  SourceText rest = source;
  TitleSkipper titles(context.control);
  while (!rest.text.empty()) {
    const SourceText from_here = rest;
    const SourceText line = rest.take_line();
    const std::string_view text =
        has_numbered_label(line.text) ? trim(line.text) : without_comment(line.text);
    if (is_blank(text)) {
      const bool begins_blocked = is_grid_line(line.text, GridKind::placement);
      if (begins_blocked && is_grid(from_here, context.declared)) return read_grids;
      continue;
    }
    const FormReader form = detect_form(text, from_here, context.declared);
    if (form != nullptr) {
      source = from_here;
      return form;
    }
    titles.skip(line, "placement");
  }
  return nullptr;
}

}  // namespace

void read_placements(std::string_view file, const TextSupplier& more, ReadContext& context) {
  std::string text;
  bool has_more = true;
  while (has_more && text.size() < kHeadBytes) has_more = more(text);
  SourceText source{file, text};
  const FormReader form = find_form(source, context);
  if (form == nullptr && !has_more) return;

  if (form == read_lists || form == nullptr) {
    NumberListReader lists(source, context);
    lists.scan(source.text);
    while (has_more) {
      text.clear();
      has_more = more(text);
      lists.scan(text);
    }
    if (!context.control.stop.stop_requested()) lists.finish();
    return;
  }
  const std::size_t skipped = text.size() - source.text.size();
  while (has_more && text.size() <= kMaxFileBytes) has_more = more(text);
  if (has_more) {
    throw InputError(fmt::format("'{}' is over {} MiB, which only lists of numbers may be", file,
                                 kMaxFileBytes >> 20));
  }
  source.text = std::string_view(text).substr(skipped);
  if (!context.control.stop.stop_requested()) form(source, context);
}

}  // namespace nqueens::notation
