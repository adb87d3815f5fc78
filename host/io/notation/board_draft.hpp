// A board as a file gives it, before its size is known or its squares are checked.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "host/io/notation/source.hpp"
#include "nqueens/board.hpp"

namespace nqueens::notation {

/// Squares in the file's own numbering.
struct WrittenSquares {
  int base = 0;
  std::vector<Square> squares{};
  std::vector<std::uint32_t> lines{};

  void add(Square square, std::uint64_t line) {
    squares.push_back(square);
    lines.push_back(static_cast<std::uint32_t>(line));
  }
};

struct Size {
  int value = 0;
  std::uint64_t line = 0;
};

struct BoardDraft {
  std::optional<Size> rows{};
  std::optional<Size> columns{};
  WrittenSquares fixed{};
  WrittenSquares blocked{};
};

// These throw `InputError`.

[[nodiscard]] BoardDraft read_essence(Source source);
[[nodiscard]] BoardDraft read_json_board(Source source);
[[nodiscard]] BoardDraft read_minizinc(Source source);
[[nodiscard]] BoardDraft read_asp_board(Source source);

}  // namespace nqueens::notation
