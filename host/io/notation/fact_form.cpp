// Placements as ASP facts, alone or in a solver's output.
#include <fmt/format.h>

#include <array>
#include <utility>

#include "host/io/notation/facts.hpp"
#include "host/io/notation/forms.hpp"
#include "host/support/strings.hpp"

namespace nqueens::notation {
namespace {

constexpr std::array kFactPunctuation{".", ",", "{", "}"};

/// Whether the text could be a solver's own line, such as `Answer: 1`, rather than a mistyped fact.
bool may_be_solver_output(std::string_view text) {
  if (text.find('(') != std::string_view::npos && text.ends_with('.')) return false;
  return is_blank(text) || is_prose(text) || text.find(':') != std::string_view::npos;
}

void take_board_fact(const Fact& fact, const SourceText& line, DeclaredSettings& declared) {
  if (fact.kind == Fact::Kind::block)
    line.fail("this blocks a square; give the board with --board");
  if (fact.kind == Fact::Kind::queen) return;
  const int side = std::max(fact.second, declared.extent.value_or(Extent{}).rows);
  declared.extent = Extent{side, side};
}

ParsedPlacement queens_in(const SourceText& line, bool has_board, DeclaredSettings& declared) {
  ParsedPlacement parsed{.form = "ASP facts", .line = line.line};
  for (Lexer lexer(line); !lexer.at_end();) {
    if (std::ranges::any_of(kFactPunctuation,
                            [&](auto punctuation) { return lexer.take_if(punctuation); }))
      continue;
    const std::optional<Fact> fact = take_fact(lexer);
    if (!fact) lexer.fail_expected("a fact such as queen(1,2)");
    if (fact->kind == Fact::Kind::queen) parsed.squares.push_back({fact->first, fact->second});
    if (!has_board) take_board_fact(*fact, line, declared);
  }
  return parsed;
}

}  // namespace

void read_facts(SourceText source, ReadContext& context) {
  std::vector<ParsedPlacement> lines;
  const auto end_answer = [&] {
    for (ParsedPlacement& each : group_into_placements(std::exchange(lines, {}), context.declared))
      context.on_placement(std::move(each));
  };
  const bool has_board = context.declared.extent.has_value();
  if (!context.declared.base) context.declared.base = 1;
  // Lines without facts are the solver's own output around its answers.
  while (!source.text.empty()) {
    const SourceText line = source.take_line();
    if (!has_fact(line.text)) {
      const std::string_view text = without_comment(line.text);
      if (!may_be_solver_output(text))
        line.fail(fmt::format("{} is no fact such as queen(1,2)", in_quotes(text)));
      if (fold_name(text.substr(0, 10)).starts_with("answer")) end_answer();
      continue;
    }
    ParsedPlacement parsed = queens_in(line, has_board, context.declared);
    if (!parsed.squares.empty()) lines.push_back(std::move(parsed));
  }
  end_answer();
}

}  // namespace nqueens::notation
