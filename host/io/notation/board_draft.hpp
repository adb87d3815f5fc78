// A board as read from a file, before its size and squares are validated, and the reader for each
// board language.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "host/io/notation/source.hpp"
#include "nqueens/board.hpp"
#include "nqueens/run.hpp"

namespace nqueens::notation {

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

/// A number and the line that it is on.
struct ParsedNumber {
  int value = 0;
  std::uint64_t line = 0;
};

struct BoardDraft {
  std::optional<ParsedNumber> rows{};
  std::optional<ParsedNumber> columns{};
  ParsedSquares fixed{};
  ParsedSquares blocked{};
};

/// Whether `name`, in lower case, is that of an ASP fact about a board.
[[nodiscard]] bool is_board_fact(std::string_view name);

// These throw `InputError`.

[[nodiscard]] BoardDraft read_essence(SourceText source);
[[nodiscard]] BoardDraft read_json_board(SourceText source);
[[nodiscard]] BoardDraft read_minizinc(SourceText source);
[[nodiscard]] BoardDraft read_asp_board(SourceText source);
[[nodiscard]] BoardDraft read_grid_board(SourceText source, const Control& control);

/// Checks that the text above a board has no data, and notes each title.
void skip_titles(SourceText source, const Control& control);

}  // namespace nqueens::notation
