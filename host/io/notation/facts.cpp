#include "host/io/notation/facts.hpp"

#include <array>
#include <utility>

namespace nqueens::notation {
namespace {

using Kind = Fact::Kind;

constexpr auto kNames =
    std::to_array<std::pair<std::string_view, Kind>>({{"board", Kind::size},
                                                      {"size", Kind::size},
                                                      {"num", Kind::numbers},
                                                      {"queen", Kind::queen},
                                                      {"q", Kind::queen},
                                                      {"block", Kind::block},
                                                      {"blocked", Kind::block}});

/// Takes a fact's name and its opening bracket, if both are next.
std::optional<Kind> take_fact_opening(Lexer& lexer) {
  for (const auto& [name, kind] : kNames) {
    if (!lexer.peek().is(name)) continue;
    Lexer ahead = lexer;
    ahead.take();
    if (!ahead.take_if("(")) break;
    lexer = ahead;
    return kind;
  }
  return std::nullopt;
}

}  // namespace

bool has_fact(std::string_view line) {
  constexpr std::size_t kMaxScannedBytes = 200;
  for (Lexer lexer({.file = {}, .text = without_comment(line.substr(0, kMaxScannedBytes))});
       !lexer.at_end(); lexer.take()) {
    // "Board (8 x 8)" is a title.
    if (!take_fact_opening(lexer) || lexer.take().kind != Token::Kind::number) continue;
    if (lexer.peek().is(",") || lexer.peek().is(")") || lexer.peek().is("..")) return true;
  }
  return false;
}

std::optional<Fact> take_fact(Lexer& lexer) {
  const std::uint64_t line = lexer.peek().line;
  const std::optional<Kind> kind = take_fact_opening(lexer);
  if (!kind) return std::nullopt;
  Fact fact{.kind = *kind, .first = lexer.take_number(), .line = line};
  fact.second = fact.first;
  const bool is_square = kind == Kind::queen || kind == Kind::block;
  if (is_square) lexer.expect(",");
  if (is_square || (kind == Kind::numbers && lexer.take_if("..")))
    fact.second = lexer.take_number();
  lexer.expect(")");
  return fact;
}

}  // namespace nqueens::notation
