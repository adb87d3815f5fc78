// The readers for boards in Essence', JSON, MiniZinc and ASP. Lists nest at most two deep, so
// nothing here recurses and no input can overflow the stack.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <utility>

#include "host/io/notation/board_draft.hpp"
#include "host/io/notation/lexer.hpp"
#include "host/support/strings.hpp"

namespace nqueens::notation {
namespace {

template <class TakeItem>
void take_list(Lexer& lexer, TakeItem take_item) {
  const bool is_tuple = lexer.take_if("(");
  if (!is_tuple) lexer.expect("[");
  const std::string_view close = is_tuple ? ")" : "]";
  while (!lexer.take_if(close)) {
    // Essence' may end a list with its index domain.
    if (lexer.take_if(";")) {
      if (!lexer.peek().is("int")) lexer.fail_expected("',' between items, or 'int' after ';'");
      while (!lexer.at_end() && !lexer.peek().is(close)) lexer.take();
      lexer.expect(close);
      return;
    }
    take_item();
    if (!lexer.take_if(",") && !lexer.peek().is(close) && !lexer.peek().is(";")) {
      lexer.fail_expected(fmt::format("',' or '{}'", close));
    }
  }
}

ParsedNumber take_parsed_number(Lexer& lexer) {
  const std::uint64_t line = lexer.peek().line;
  return {lexer.take_number(), line};
}

void take_squares(Lexer& lexer, const SourceText& source, int base, ParsedSquares& into) {
  into.base = base;
  take_list(lexer, [&] {
    const std::uint64_t line = lexer.peek().line;
    std::vector<int> pair;
    take_list(lexer, [&] { pair.push_back(lexer.take_number()); });
    if (pair.size() != 2) source.fail_at(line, "a square must be two numbers: [row, column]");
    into.add({pair[0], pair[1]}, line);
  });
}

/// Reads the keys that a file assigns to, and rejects an unknown or repeated key.
class KeyReader {
 public:
  KeyReader(const SourceText& source, std::vector<std::string_view> allowed)
      : source_(&source), allowed_(std::move(allowed)) {}

  std::string take(Lexer& lexer) {
    const std::string name = fold_name(lexer.peek().text.substr(0, kMaxNameLength));
    if (std::ranges::count(allowed_, name) == 0) {
      lexer.fail_expected(fmt::format("one of {}", fmt::join(allowed_, ", ")));
    }
    const std::uint64_t line = lexer.take().line;
    if (!seen_.insert(name).second)
      source_->fail_at(line, fmt::format("'{}' is given twice", name));
    return name;
  }

 private:
  static constexpr std::size_t kMaxNameLength = 20;

  const SourceText* source_;
  std::vector<std::string_view> allowed_;
  std::set<std::string> seen_;
};

/// The fact `num(first..last)`.
struct NumFact {
  int first = 0;
  int last = 0;
  std::uint64_t line = 0;
};

/// The N for which the facts cover 1 to N.
ParsedNumber size_from(std::vector<NumFact> facts, const SourceText& source) {
  std::ranges::sort(facts, {}, &NumFact::first);
  ParsedNumber size;
  for (const NumFact& fact : facts) {
    if (fact.first < 1 || fact.first > size.value + 1) {
      source.fail_at(fact.line,
                     fmt::format("num must run from 1 with no gap, but num({}) follows {}",
                                 fact.first, size.value));
    }
    size = {std::max(size.value, fact.last), fact.line};
  }
  return size;
}

}  // namespace

BoardDraft read_essence(SourceText source) {
  BoardDraft draft;
  KeyReader keys(source, {"n", "init", "blocks"});
  Lexer lexer(source);
  if (lexer.peek().is("language")) {
    for (const std::uint64_t line = lexer.peek().line;
         !lexer.at_end() && lexer.peek().line == line;)
      lexer.take();
  }
  while (!lexer.at_end()) {
    lexer.expect("letting");
    const std::string name = keys.take(lexer);
    if (!lexer.take_if("be")) lexer.expect("=");
    if (name == "n") draft.rows = draft.columns = take_parsed_number(lexer);
    if (name == "init") take_squares(lexer, source, 0, draft.fixed);
    if (name == "blocks") take_squares(lexer, source, 1, draft.blocked);
    while (lexer.take_if(",") || lexer.take_if(";")) {
    }
  }
  return draft;
}

BoardDraft read_json_board(SourceText source) {
  BoardDraft draft;
  KeyReader keys(source, {"n", "rows", "columns", "blocks", "fixed"});
  Lexer lexer(source);
  lexer.expect("{");
  while (!lexer.take_if("}")) {
    const std::uint64_t line = lexer.peek().line;
    const std::string name = keys.take(lexer);
    lexer.expect(":");
    if (name == "blocks" || name == "fixed") {
      take_squares(lexer, source, 0, name == "fixed" ? draft.fixed : draft.blocked);
    } else if ((name != "columns" && draft.rows) || (name != "rows" && draft.columns)) {
      source.fail_at(line, "give either n, or rows and columns");
    } else {
      const ParsedNumber size = take_parsed_number(lexer);
      if (name != "columns") draft.rows = size;
      if (name != "rows") draft.columns = size;
    }
    if (!lexer.take_if(",") && !lexer.peek().is("}")) lexer.fail_expected("',' or '}'");
  }
  if (!lexer.at_end()) lexer.fail_expected("the end of the file");
  return draft;
}

BoardDraft read_minizinc(SourceText source) {
  BoardDraft draft{.blocked = {.base = 1}};
  KeyReader keys(source, {"n", "m", "row", "col"});
  std::optional<ParsedNumber> count;
  std::vector<ParsedNumber> rows;
  std::vector<ParsedNumber> columns;
  Lexer lexer(source);
  while (!lexer.at_end()) {
    const std::string name = keys.take(lexer);
    lexer.expect("=");
    if (name == "n") {
      draft.rows = draft.columns = take_parsed_number(lexer);
    } else if (name == "m") {
      count = take_parsed_number(lexer);
    } else {
      take_list(lexer,
                [&] { (name == "row" ? rows : columns).push_back(take_parsed_number(lexer)); });
    }
    while (lexer.take_if(",") || lexer.take_if(";")) {
    }
  }
  if (rows.size() != columns.size() || (count && std::cmp_not_equal(count->value, rows.size()))) {
    source.fail_at(count ? count->line : lexer.peek().line,
                   fmt::format("row has {} entries and col {}; both must have m{}", rows.size(),
                               columns.size(), count ? fmt::format(" = {}", count->value) : ""));
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    draft.blocked.add({rows[i].value, columns[i].value}, rows[i].line);
  }
  return draft;
}

bool is_board_fact(std::string_view name) {
  return is_one_of(name, {"board", "size", "num", "queen", "q", "block", "blocked"});
}

BoardDraft read_asp_board(SourceText source) {
  BoardDraft draft{.fixed = {.base = 1}, .blocked = {.base = 1}};
  std::vector<NumFact> nums;
  for (Lexer lexer(source); !lexer.at_end();) {
    const std::string name = fold_name(lexer.peek().text);
    if (!is_board_fact(name))
      lexer.fail_expected("board(N), num(I), queen(ROW,COLUMN) or block(ROW,COLUMN)");
    const std::uint64_t line = lexer.take().line;
    lexer.expect("(");
    const int first = lexer.take_number();
    if (name == "num") {
      nums.push_back({first, lexer.take_if("..") ? lexer.take_number() : first, line});
    } else if (name == "board" || name == "size") {
      if (draft.rows && draft.rows->value != first) source.fail_at(line, "the size is given twice");
      draft.rows = ParsedNumber{first, line};
    } else {
      lexer.expect(",");
      (name[0] == 'q' ? draft.fixed : draft.blocked).add({first, lexer.take_number()}, line);
    }
    lexer.expect(")");
    while (lexer.take_if(".") || lexer.take_if(",")) {
    }
  }
  if (!nums.empty()) {
    const ParsedNumber size = size_from(std::move(nums), source);
    if (draft.rows.value_or(size).value != size.value)
      source.fail_at(size.line, "num and board give different sizes");
    draft.rows = size;
  }
  draft.columns = draft.rows;
  return draft;
}

}  // namespace nqueens::notation
