// Placements as ASP facts, alone or in a solver's output.
#include <fmt/format.h>

#include <array>
#include <utility>

#include "host/io/notation/facts.hpp"
#include "host/io/notation/forms.hpp"
#include "host/support/strings.hpp"

namespace nqueens::notation {
namespace {

constexpr std::array kFactMarks{".", ",", "{", "}"};

/// Such as `Answer: 1`, and not a fact with a slip in it.
bool may_be_from_a_solver(std::string_view text) {
  if (text.find('(') != std::string_view::npos && text.ends_with('.')) return false;
  return is_blank(text) || is_prose(text) || text.find(':') != std::string_view::npos;
}

void take_board_fact(const Fact& fact, const Source& line, Declared& declared) {
  if (fact.kind == Fact::Kind::block)
    line.fail("this blocks a square; give the board with --board");
  if (fact.kind == Fact::Kind::queen) return;
  const int side = std::max(fact.second, declared.extent.value_or(Extent{}).rows);
  declared.extent = Extent{side, side};
}

Written queens_in(const Source& line, bool has_board, Declared& declared) {
  Written written{.form = "ASP facts", .line = line.line};
  for (Lexer lexer(line); !lexer.at_end();) {
    if (std::ranges::any_of(kFactMarks, [&](auto mark) { return lexer.take_if(mark); })) continue;
    const std::optional<Fact> fact = take_fact(lexer);
    if (!fact) lexer.fail_wanting("a fact such as queen(1,2)");
    if (fact->kind == Fact::Kind::queen) written.squares.push_back({fact->first, fact->second});
    if (!has_board) take_board_fact(*fact, line, declared);
  }
  return written;
}

}  // namespace

void read_facts(Source source, Reader& reader) {
  std::vector<Written> lines;
  const auto end_answer = [&] {
    for (Written& each : joined_unless_whole(std::exchange(lines, {}), reader.declared))
      reader.take(std::move(each));
  };
  const bool has_board = reader.declared.extent.has_value();
  if (!reader.declared.base) reader.declared.base = 1;
  // A solver's own lines, around its answers, have no facts.
  while (!source.text.empty()) {
    const Source line = source.take_line();
    if (!has_fact(line.text)) {
      const std::string_view text = without_comment(line.text);
      if (!may_be_from_a_solver(text))
        line.fail(fmt::format("{} is no fact such as queen(1,2)", in_quotes(text)));
      if (folded(text.substr(0, 10)).starts_with("answer")) end_answer();
      continue;
    }
    Written written = queens_in(line, has_board, reader.declared);
    if (!written.squares.empty()) lines.push_back(std::move(written));
  }
  end_answer();
}

}  // namespace nqueens::notation
