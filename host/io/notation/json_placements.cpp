#include "host/io/notation/json_placements.hpp"

#include "host/io/notation/lexer.hpp"
#include "host/support/strings.hpp"

namespace nqueens::notation {
namespace {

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
void take_setting(const Token& key, Lexer& lexer, Extent& extent, DeclaredSettings& declared) {
  if (key.is("n")) extent.rows = extent.columns = lexer.take_number();
  if (key.is("rows")) extent.rows = lexer.take_number();
  if (key.is("columns")) extent.columns = lexer.take_number();
  if (key.is("queens")) declared.queens = lexer.take_number();
  if (key.is("base")) declared.base = lexer.take_number();
  while (!lexer.at_end() && !lexer.peek().is(",") && !lexer.peek().is("}")) lexer.take();
}

struct JsonObject {
  std::optional<SourceText> placements;
  std::vector<SourceText> other_lists;  ///< Of numbers, under keys that we do not know.
  bool is_ours = false;
  DeclaredSettings declared;
};

JsonObject take_object(Lexer& lexer, const SourceText& source) {
  JsonObject object;
  Extent extent;
  lexer.expect("{");
  while (!lexer.take_if("}")) {
    const Token key = lexer.take();
    lexer.expect(":");
    if (lexer.peek().kind == Token::Kind::number) {
      take_setting(key, lexer, extent, object.declared);
    } else {
      const SourceText value = take_value(lexer, source);
      const std::string name = fold_name(key.text);
      const bool is_known =
          is_one_of(name, {"solution", "solutions", "best", "placement", "board", "queens"});
      object.is_ours =
          object.is_ours || is_one_of(name, {"solution", "solutions", "best", "fixed", "blocks"});
      if (value.text.starts_with('[') && is_known) {
        if (object.placements) value.fail("a second key holds placements");
        object.placements = value;
      } else if (value.text.starts_with('[') && std::ranges::none_of(value.text, is_letter)) {
        object.other_lists.push_back(value);
      }
    }
    lexer.take_if(",");
  }
  if (extent.rows > 0 && extent.columns > 0) object.declared.extent = extent;
  if (!object.placements && !object.is_ours && object.other_lists.size() == 1)
    object.placements = object.other_lists[0];
  return object;
}

}  // namespace

std::size_t find_json_object(std::string_view text) {
  for (SourceText rest{.file = {}, .text = text}; !rest.text.empty();) {
    const std::string_view from_here = rest.text;
    if (!trim(rest.take_line().text).starts_with('{')) continue;
    const std::string_view key = trim(from_here.substr(from_here.find('{') + 1, 100), " \t\n\"'");
    const std::size_t key_end = key.find_first_of(":(,}");
    const bool has_key =
        !key.empty() && is_letter(key[0]) && key_end != kNotFound && key[key_end] == ':';
    return has_key ? text.size() - from_here.size() : kNotFound;
  }
  return kNotFound;
}

std::optional<JsonPlacements> read_json_placements(const SourceText& source) {
  JsonPlacements found;
  for (Lexer lexer(source); !lexer.at_end();) {
    if (!found.lists.empty() && !lexer.peek().is("{")) lexer.fail_expected("the end of the file");
    const std::uint64_t line = lexer.peek().line;
    const JsonObject object = take_object(lexer, source);
    if (!object.placements) {
      if (found.lists.empty() && !object.is_ours && object.other_lists.empty()) return std::nullopt;
      source.fail_at(line, "this JSON has no list under 'solution', 'solutions' or 'best'");
    }
    if (object.declared.base > 1) source.fail_at(line, "the base must be 0 or 1");
    if (!found.lists.empty() && object.declared != found.declared)
      source.fail_at(line, "this object is for another board than the first; verify them apart");
    found.lists.push_back(*object.placements);
    found.declared = object.declared;
    lexer.take_if(",");
  }
  return found;
}

}  // namespace nqueens::notation
