// The first split of a backtrack count. An opening is a starting position that also stands for its
// symmetric images, so this is where the count gains from a board's symmetries.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "host/board/position.hpp"
#include "nqueens/board.hpp"

namespace nqueens::backtrack {

struct Unit {
  Position position;
  int weight = 0;  ///< Each solution of the position stands for this many of the board's.
};

/// Numbered positions whose weighted solutions add up to the board's. `at` returns nothing for a
/// number whose position is covered by a symmetric one.
struct Openings {
  std::uint64_t size = 0;
  std::function<std::optional<Unit>(std::uint64_t)> at;
};

/// The board must be `checked` and fit the engine. If it is taller than wide, it is transposed
/// first. If every row gets a queen, the openings are crosses (crosses.hpp). Otherwise each is a
/// choice of the rows that get queens. An empty torus has its own (torus_openings.hpp).
[[nodiscard]] Openings openings_of(const Board& board);

}  // namespace nqueens::backtrack
