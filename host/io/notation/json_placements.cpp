// Finds the placements in the JSON objects that `solve`, `list`, `evolve` and other programs print.
#include "host/io/notation/reading.hpp"
#include "host/io/values.hpp"

namespace nqueens::notation {
namespace {

/// Takes one value of any depth, and returns its text.
std::string_view take_value(TokenStream& tokens) {
  const Token first = tokens.peek();
  Token last;
  std::int64_t depth = 0;
  do {
    if (tokens.at_end()) tokens.fail_expected("the rest of this JSON");
    last = tokens.take();
    if (last.type == TokenType::open) ++depth;
    if (last.type == TokenType::close) --depth;
  } while (depth > 0);
  return {first.text.begin(), last.text.end()};
}

struct JsonObject {
  std::string_view text;
  std::string_view placements;
  std::vector<std::string_view> other_lists;  ///< Lists of numbers under unknown keys.
  bool is_ours = false;
  DeclaredSettings declared;
};

void take_setting(std::string_view key, TokenStream& tokens, Extent& extent,
                  DeclaredSettings& declared) {
  const int value = tokens.take_number();
  if (key == "n" || key == "rows") extent.rows = value;
  if (key == "n" || key == "columns") extent.columns = value;
  if (key == "queens") declared.queens = value;
  if (key == "base") declared.base = value;
  if (extent.rows > 0 && extent.columns > 0) declared.extent = extent;
}

/// Leaves the closing brace, since what follows it need not be JSON.
JsonObject take_object(const SourceText& source) {
  JsonObject object;
  Extent extent;
  TokenStream tokens(source);
  tokens.expect("{");
  for (; !tokens.is("}"); tokens.take_if(",")) {
    const std::uint64_t line = tokens.line();
    const std::string key = fold_name(tokens.take().text);
    tokens.expect(":");
    if (tokens.peek().type == TokenType::number && is_digit(tokens.peek().text.back()) &&
        is_one_of(key, {"n", "rows", "columns", "queens", "base"})) {
      take_setting(key, tokens, extent, object.declared);
      continue;
    }
    const bool is_list = tokens.peek().type == TokenType::open && tokens.is("[");
    const std::string_view value = take_value(tokens);
    if (key == "rules")
      object.declared.rules =
          parse_rules(fmt::format("'{}' line {}: rules", source.file, line), trim(value, "\"'"));
    object.is_ours =
        object.is_ours || (is_one_of(key, {"solution", "solutions", "best", "fixed", "blocks"}) &&
                           (is_list || value == "null"));
    if (is_list &&
        is_one_of(key, {"solution", "solutions", "best", "placement", "board", "queens"})) {
      if (!object.placements.empty()) source.fail_at(line, "a second key holds placements");
      object.placements = value;
    } else if (is_list && object.other_lists.size() < 2 && std::ranges::none_of(value, is_letter)) {
      object.other_lists.push_back(value);
    }
  }
  if (object.placements.empty() && !object.is_ours && object.other_lists.size() == 1)
    object.placements = object.other_lists[0];
  object.text = {source.text.begin(), tokens.peek().text.end()};
  return object;
}

}  // namespace

std::size_t find_json_object(std::string_view text) {
  for (SourceText rest{.file = {}, .text = text}; !rest.text.empty();) {
    const std::string_view from_here = rest.text;
    if (!trim(rest.take_line()).starts_with('{')) continue;
    const std::string_view key = trim(from_here.substr(from_here.find('{') + 1, 100), " \t\n\"'");
    const std::size_t key_end = key.find_first_of(":(,}");
    const bool has_key =
        !key.empty() && is_letter(key[0]) && key_end != kNotFound && key[key_end] == ':';
    return has_key ? text.size() - from_here.size() : kNotFound;
  }
  return kNotFound;
}

std::optional<DeclaredSettings> unwrap_json(std::string& text, std::size_t start,
                                            std::string_view file) {
  std::optional<DeclaredSettings> declared;
  SourceText rest{file, text};
  rest.skip(start);
  for (skip_comments(rest); rest.text.starts_with('{'); skip_comments(rest)) {
    const JsonObject object = take_object(rest);
    if (object.placements.empty()) {
      if (!declared && !object.is_ours && object.other_lists.empty()) return std::nullopt;
      rest.fail("this JSON has no list under 'solution', 'solutions' or 'best'");
    }
    if (object.declared.base > 1) rest.fail("the base must be 0 or 1");
    if (declared && object.declared != declared)
      rest.fail("this object is for another board than the first; verify them apart");
    declared = object.declared;
    rest.skip(object.text.size() + (rest.text.substr(object.text.size()).starts_with(',') ? 1 : 0));
    // Line ends stay, so that messages give the right line.
    for (const std::string_view around :
         {std::string_view(object.text.begin(), object.placements.begin()),
          std::string_view(object.placements.end(), object.text.end())}) {
      std::ranges::replace_if(
          std::span(text).subspan(around.data() - text.data(), around.size()),
          [](char c) { return c != '\n'; }, ' ');
    }
  }
  return declared;
}

}  // namespace nqueens::notation
