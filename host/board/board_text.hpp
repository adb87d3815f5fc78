// A board as one line of text, for a journal's header, MPI and Python's pickles:
//
//   board=6x10 queens=5 rules=superqueen fixed=3,1 blocked=0,0;4,7
//
// The last three fields are left out if they would say nothing.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nqueens/board.hpp"

namespace nqueens {

/// `other_fields` go after `queens`, and must begin with a space.
[[nodiscard]] std::string to_text(const Board& board, std::string_view other_fields = {});

/// It ignores other fields, and does not check the board.
[[nodiscard]] std::optional<Board> board_from_text(std::string_view text);

/// The text after `name`, up to a space. It is empty if there is no such field.
[[nodiscard]] std::string_view field_in(std::string_view text, std::string_view name);

/// The numbers in a field, which any single character separates: "12x12" or "3,1;4,3".
template <class Number>
[[nodiscard]] std::vector<Number> numbers_in(std::string_view text, std::string_view name) {
  std::vector<Number> numbers;
  const std::string_view field = field_in(text, name);
  const char* const end = field.data() + field.size();
  for (const char* at = field.data(); at < end;) {
    Number number = 0;
    const auto [next, error] = std::from_chars(at, end, number);
    if (error != std::errc{}) break;
    numbers.push_back(number);
    at = next == end ? end : next + 1;
  }
  return numbers;
}

}  // namespace nqueens
