// The parsers for boards in Essence', JSON, MiniZinc and ASP. Lists nest at most two deep, so
// nothing here recurses and no input can overflow the stack.
#include <fmt/ranges.h>

#include <array>
#include <set>
#include <utility>

#include "host/io/notation/board_draft.hpp"
#include "host/io/values.hpp"

namespace nqueens::notation {
namespace {

template <class TakeItem>
void take_list(TokenStream& tokens, TakeItem take_item) {
  const bool is_tuple = tokens.take_if("(");
  if (!is_tuple) tokens.expect("[");
  const std::string_view ending = is_tuple ? ")" : "]";
  while (!tokens.take_if(ending)) {
    // Essence' may end a list with its index domain.
    if (tokens.take_if(";")) {
      if (!tokens.is("int")) tokens.fail_expected("',' between items, or 'int' after ';'");
      while (!tokens.at_end() && !tokens.is(ending)) tokens.take();
      tokens.expect(ending);
      return;
    }
    take_item();
    if (!tokens.take_if(",") && !tokens.is(ending) && !tokens.is(";"))
      tokens.fail_expected(fmt::format("',' or '{}'", ending));
  }
}

ParsedNumber take_parsed_number(TokenStream& tokens) {
  const std::uint64_t line = tokens.line();
  return {tokens.take_number(), line};
}

void take_squares(TokenStream& tokens, const SourceText& source, ParsedSquares& into) {
  take_list(tokens, [&] {
    const std::uint64_t line = tokens.line();
    std::vector<int> pair;
    take_list(tokens, [&] { pair.push_back(tokens.take_number()); });
    if (pair.size() != 2) source.fail_at(line, "a square must be two numbers: [row, column]");
    into.add({pair[0], pair[1]}, line);
  });
}

/// Takes a key that is `allowed`, and not yet `seen`.
std::string take_key(TokenStream& tokens, std::initializer_list<std::string_view> allowed,
                     std::set<std::string>& seen) {
  const std::string name = fold_name(tokens.peek().text.substr(0, 20));
  if (!is_one_of(name, allowed))
    tokens.fail_expected(fmt::format("one of {}", fmt::join(allowed.begin(), allowed.end(), ", ")));
  if (!seen.insert(name).second) tokens.fail_expected("a key that is not given twice");
  tokens.take();
  return name;
}

void skip_separators(TokenStream& tokens, std::string_view separator = ";") {
  while (tokens.take_if(",") || tokens.take_if(separator)) {
  }
}

BoardDraft read_essence(TokenStream& tokens, const SourceText& source) {
  BoardDraft draft{.language = "Essence'", .blocked = {.base = 1}};
  for (const bool has_heading = tokens.is("language");
       has_heading && !tokens.at_end() && tokens.line() == source.line;)
    tokens.take();
  for (std::set<std::string> seen; !tokens.at_end(); skip_separators(tokens)) {
    tokens.expect("letting");
    const std::string name = take_key(tokens, {"n", "init", "blocks"}, seen);
    if (!tokens.take_if("be")) tokens.expect("=");
    if (name == "n") {
      draft.rows = draft.columns = take_parsed_number(tokens);
    } else {
      take_squares(tokens, source, name == "init" ? draft.fixed : draft.blocked);
    }
  }
  return draft;
}

BoardDraft read_json_board(TokenStream& tokens, const SourceText& source) {
  BoardDraft draft{.language = "JSON"};
  tokens.expect("{");
  for (std::set<std::string> seen; !tokens.take_if("}");) {
    const std::string name =
        take_key(tokens, {"n", "rows", "columns", "blocks", "fixed", "rules"}, seen);
    tokens.expect(":");
    if (name == "rules") {
      draft.rules = parse_rules(fmt::format("'{}' line {}: rules", source.file, tokens.line()),
                                tokens.peek().text);
      tokens.take();
    } else if (name == "blocks" || name == "fixed") {
      take_squares(tokens, source, name == "fixed" ? draft.fixed : draft.blocked);
    } else if ((name != "columns" && draft.rows) || (name != "rows" && draft.columns)) {
      source.fail_at(tokens.line(), "give either n, or rows and columns");
    } else {
      const ParsedNumber size = take_parsed_number(tokens);
      if (name != "columns") draft.rows = size;
      if (name != "rows") draft.columns = size;
    }
    if (!tokens.take_if(",") && !tokens.is("}")) tokens.fail_expected("',' or '}'");
  }
  if (!tokens.at_end()) tokens.fail_expected("the end of the file");
  return draft;
}

BoardDraft read_minizinc(TokenStream& tokens, const SourceText& source) {
  BoardDraft draft{.language = "MiniZinc data", .blocked = {.base = 1}};
  std::optional<ParsedNumber> count;
  std::vector<ParsedNumber> rows;
  std::vector<ParsedNumber> columns;
  for (std::set<std::string> seen; !tokens.at_end(); skip_separators(tokens)) {
    const std::string name = take_key(tokens, {"n", "m", "row", "col"}, seen);
    tokens.expect("=");
    if (name.size() == 1) {
      (name == "n" ? draft.rows : count) = take_parsed_number(tokens);
    } else {
      take_list(tokens,
                [&] { (name == "row" ? rows : columns).push_back(take_parsed_number(tokens)); });
    }
  }
  if (rows.size() != columns.size() || (count && std::cmp_not_equal(count->value, rows.size()))) {
    source.fail_at(count ? count->line : tokens.line(),
                   fmt::format("row has {} entries and col {}; both must have m{}", rows.size(),
                               columns.size(), count ? fmt::format(" = {}", count->value) : ""));
  }
  for (std::size_t i = 0; i < rows.size(); ++i)
    draft.blocked.add({rows[i].value, columns[i].value}, rows[i].line);
  draft.columns = draft.rows;
  return draft;
}

bool is_board_fact(const Token& name) {
  return is_one_of(fold_name(name.text.substr(0, 20)),
                   {"board", "size", "num", "queen", "q", "block", "blocked"});
}

BoardDraft read_asp_board(TokenStream& tokens, const SourceText& source) {
  BoardDraft draft{.language = "ASP facts", .fixed = {.base = 1}, .blocked = {.base = 1}};
  const auto set_size = [&](ParsedNumber size) {
    if (draft.rows.value_or(size).value != size.value)
      source.fail_at(size.line, "the size is given twice");
    draft.rows = draft.columns = size;
  };
  std::vector<std::pair<int, ParsedNumber>> nums;  // Each num(first..last).
  for (; !tokens.at_end(); skip_separators(tokens, ".")) {
    if (!is_board_fact(tokens.peek()))
      tokens.fail_expected("board(N), num(I), queen(ROW,COLUMN) or block(ROW,COLUMN)");
    const std::string name = fold_name(tokens.take().text);
    tokens.expect("(");
    const ParsedNumber first = take_parsed_number(tokens);
    if (name == "num") {
      nums.emplace_back(first.value, tokens.take_if("..") ? take_parsed_number(tokens) : first);
    } else if (name == "board" || name == "size") {
      set_size(first);
    } else {
      tokens.expect(",");
      (name[0] == 'q' ? draft.fixed : draft.blocked)
          .add({first.value, tokens.take_number()}, first.line);
    }
    tokens.expect(")");
  }
  std::ranges::sort(nums, {}, [](const auto& num) { return num.first; });
  ParsedNumber size;
  for (const auto& [first, last] : nums) {
    if (first < 1 || first > size.value + 1)
      source.fail_at(last.line,
                     fmt::format("num must run from 1 with no gap, but num({}) follows {}", first,
                                 size.value));
    size = {std::max(size.value, last.value), last.line};
  }
  if (!nums.empty()) set_size(size);
  return draft;
}

/// Whether the text below `n = 8` is a grid, whose rows MiniZinc might take for comments.
bool is_drawn(std::string_view text) {
  if (has_any(text, "[")) return false;
  for (SourceText rest{{}, text}; !rest.text.empty();) {
    if (has_only(trim(rest.take_line()), "#.Qq*_-|,; \t0123456789")) return true;
  }
  return false;
}

struct Language {
  /// Whether a file is in this language, given the tokens of its first line and the text after it.
  bool (*begins)(TokenStream&, std::string_view rest);
  BoardDraft (*read)(TokenStream&, const SourceText&);
};

constexpr auto kLanguages = std::to_array<Language>({
    {[](TokenStream& line, std::string_view) { return line.take_if("{") && !line.is("{"); },
     read_json_board},
    {[](TokenStream& line, std::string_view) { return line.is("letting") || line.is("language"); },
     read_essence},

    {[](TokenStream& line, std::string_view rest) {
       return (line.take_if("n") || line.take_if("m") || line.take_if("row") ||
               line.take_if("col")) &&
              line.is("=") && !is_drawn(rest);
     },
     read_minizinc},
    // "Board (8 x 8)" is a title.
    {[](TokenStream& line, std::string_view) {
       return is_board_fact(line.take()) && line.take_if("(") &&
              line.take().type == TokenType::number &&
              (line.is(",") || line.is(")") || line.is(".."));
     },
     read_asp_board},
});

}  // namespace

std::optional<BoardDraft> read_board_language(const SourceText& source) {
  SourceText rest = source;
  const std::string_view line = rest.take_line().substr(0, 200);
  const TokenStream start(
      {source.file, line.substr(0, std::min(line.find_first_of("#%$"), line.find("/*")))});

  for (const Language& language : kLanguages) {
    if (TokenStream tokens = start; !language.begins(tokens, rest.text)) continue;
    TokenStream tokens(source);
    return language.read(tokens, source);
  }
  return std::nullopt;
}

}  // namespace nqueens::notation
