// The closed-form solution, which needs no search and no memory.
#pragma once

#include <optional>

#include "nqueens/board.hpp"

namespace nqueens {

/// The board must be empty, with no more queens than its shorter side. Returns nothing if neither
/// side is over 3.
[[nodiscard]] std::optional<Placement> construct(const Board& board);

}  // namespace nqueens
