// Splits one line of a placement or a grid into tokens, and finds where its comment starts.
//
//   Best: [2, 0] # ok     word assign open number comma number close
//   |.Q| x_1=0.5          bar marks bar word assign decimal
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "host/io/notation/row.hpp"

namespace nqueens::notation {

enum class TokenType : std::uint8_t {
  number,   ///< Also `3.0`, `True`, and `null`, which is `kNoQueen`.
  decimal,  ///< A number that is not whole.
  marks,    ///< Cells of a grid with nothing between them. Empty for a blank cell.
  word,
  assign,  ///< `:`, `=` or an arrow.
  open,
  close,
  comma,
  semicolon,
  bar,
  quote,
  end,  ///< Beyond either end of the line.
};

struct LineToken {
  std::string_view text{};
  TokenType type = TokenType::end;
  Cell value = 0;  ///< Of a number.

  [[nodiscard]] bool is_cell() const { return type <= TokenType::marks; }
};

using Tokens = std::span<const LineToken>;

/// The token at `index`, or an `end` token if there is none.
inline const LineToken& at(Tokens tokens, std::size_t index) {
  static constexpr LineToken kEnd;
  return index < tokens.size() ? tokens[index] : kEnd;
}

/// Replaces the contents of `tokens`.
void tokenise(std::string_view line, std::vector<LineToken>& tokens);

/// What most lines of a large file are: whole numbers, with spaces, a tab or a comma between them.
struct PlainNumbers {
  std::vector<Cell> values;
  std::string_view first;  ///< The text of the first.
  bool has_commas = false;
  bool ends_in_comma = false;

  /// Several times faster than `tokenise`. Returns false if the line is anything else.
  bool parse(std::string_view line);
};

/// Appends a cell for each character.
void append_marks(std::string_view text, std::vector<Cell>& cells);

/// The line without its comment. A `#`, `%` or `$` with only cells around it is a cell too.
[[nodiscard]] std::string_view before_comment(std::string_view line);

}  // namespace nqueens::notation
