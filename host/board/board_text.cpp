#include "host/board/board_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "host_device/piece.hpp"

namespace nqueens {
namespace {

void append_squares(std::string& text, std::string_view name, const std::vector<Square>& squares) {
  for (const auto [row, column] : squares) {
    fmt::format_to(std::back_inserter(text), "{}{},{}", name, row, column);
    name = ";";
  }
}

std::vector<Square> squares_in(std::string_view text, std::string_view name) {
  const std::vector<int> numbers = numbers_in<int>(text, name);
  std::vector<Square> squares;
  for (std::size_t at = 0; at + 1 < numbers.size(); at += 2)
    squares.push_back({numbers[at], numbers[at + 1]});
  return squares;
}

}  // namespace

std::string to_text(const Board& board, std::string_view other_fields) {
  std::string text = fmt::format("board={}x{} queens={}{}", board.rows, board.columns,
                                 board.queens_wanted(), other_fields);
  if (board.rules != RuleSet::queen) text += fmt::format(" rules={}", to_string(board.rules));
  append_squares(text, " fixed=", board.fixed);
  append_squares(text, " blocked=", board.blocked);
  return text;
}

std::optional<Board> board_from_text(std::string_view text) {
  const auto sides = numbers_in<int>(text, "board=");
  const auto queens = numbers_in<int>(text, " queens=");
  const std::string_view rules = field_in(text, " rules=");
  const auto* piece =
      rules.empty() ? kPieces.begin() : std::ranges::find(kPieces, rules, &Piece::name);
  if (sides.size() != 2 || queens.size() != 1 || piece == kPieces.end()) return std::nullopt;
  return Board{sides[0],
               sides[1],
               queens[0],
               squares_in(text, " fixed="),
               squares_in(text, " blocked="),
               static_cast<RuleSet>(piece - kPieces.begin())};
}

std::string_view field_in(std::string_view text, std::string_view name) {
  const std::size_t start = text.find(name);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + name.size());
  return text.substr(0, text.find(' '));
}

}  // namespace nqueens
