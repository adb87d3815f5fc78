// Parses ASP (answer set programming) facts such as `queen(1,2).`, for boards and for placements.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "host/io/notation/lexer.hpp"
#include "nqueens/board.hpp"

namespace nqueens::notation {

struct Fact {
  enum class Kind : std::uint8_t {
    size,     ///< `board(5)`
    numbers,  ///< `num(3)` or `num(1..5)`
    queen,
    block,
  };

  Kind kind = Kind::size;
  int first = 0;   ///< The row, the size, or the start of the range.
  int second = 0;  ///< The column, or the end of the range.
  std::uint64_t line = 0;
};

/// Whether a fact starts within the first 200 bytes of the line.
[[nodiscard]] bool has_fact(std::string_view line);

/// Takes one fact. If the next tokens do not start a fact, returns nothing and takes nothing.
[[nodiscard]] std::optional<Fact> take_fact(Lexer& lexer);

}  // namespace nqueens::notation
