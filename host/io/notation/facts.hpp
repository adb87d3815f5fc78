// ASP facts, which give both boards and placements.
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
  int first = 0;
  int second = 0;  ///< The column, or the end of the range.
  std::uint64_t line = 0;
};

/// Whether the line has one.
[[nodiscard]] bool has_fact(std::string_view line);

/// Nothing, and the lexer is left alone, unless the next token names a kind of fact.
[[nodiscard]] std::optional<Fact> take_fact(Lexer& lexer);

}  // namespace nqueens::notation
