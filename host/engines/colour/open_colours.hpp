// Which colours of square a row or column still has open.
#pragma once

#include "nqueens/detail/bits.hpp"

namespace nqueens::colour {

struct OpenColours {
  bool black;
  bool white;
};

/// `open` is the open squares of row or column number `line` of the whole board.
[[nodiscard]] constexpr OpenColours open_colours(detail::Mask open, int line) {
  constexpr detail::Mask kEvenSquares = 0x55555555;
  const detail::Mask black_squares = kEvenSquares << (line % 2);
  return {.black = (open & black_squares) != 0, .white = (open & ~black_squares) != 0};
}

}  // namespace nqueens::colour
