// A board as read from a file, before its size and squares are validated, and the parser for each
// board language. They throw `InputError`.
#pragma once

#include <optional>
#include <vector>

#include "host/io/notation/lexer.hpp"
#include "nqueens/run.hpp"

namespace nqueens::notation {

/// A number and the line that it is on.
struct ParsedNumber {
  int value = 0;
  std::uint64_t line = 0;
};

/// Squares in the file's own numbering.
struct ParsedSquares {
  int base = 0;
  std::vector<Square> squares{};
  std::vector<std::uint32_t> lines{};  ///< The line of each square. Empty for a grid.

  void add(Square square, std::uint64_t line) {
    squares.push_back(square);
    lines.push_back(static_cast<std::uint32_t>(line));
  }
};

struct BoardDraft {
  std::string_view language;
  std::optional<ParsedNumber> rows{};
  std::optional<ParsedNumber> columns{};
  ParsedSquares fixed{};
  ParsedSquares blocked{};
  std::optional<RuleSet> rules{};
};

/// Reads the rest of the file, if its first line begins Essence', JSON, MiniZinc or ASP.
[[nodiscard]] std::optional<BoardDraft> read_board_language(const SourceText& source);

/// Reads a grid or a FEN.
[[nodiscard]] BoardDraft read_drawn_board(const SourceText& source, const Control& control);

/// Checks that the text above a board has no data, and notes each title.
void skip_titles(const SourceText& source, const Control& control);

}  // namespace nqueens::notation
