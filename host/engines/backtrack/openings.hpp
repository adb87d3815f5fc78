// The first step of a backtrack count, which is where it gains from a board's symmetries.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "host/board/position.hpp"
#include "nqueens/board.hpp"

namespace nqueens::backtrack {

struct Unit {
  Position position;
  int weight = 0;  ///< How many solutions of the board each of the position's stands for.
};

/// Positions whose weighted solutions add up to the board's. Some numbers have none.
struct Openings {
  std::uint64_t size = 0;
  std::function<std::optional<Unit>(std::uint64_t)> at;
};

/// For a `checked` board that fits masks. They are of its transpose if it is taller than wide.
/// Where every row has a queen they are crosses (crosses.hpp), and otherwise the choices of rows.
[[nodiscard]] Openings openings_of(const Board& board);

}  // namespace nqueens::backtrack
