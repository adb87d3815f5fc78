#pragma once

#include <optional>

#include "nqueens/board.hpp"

namespace nqueens {

/// A solution by formula, for an empty board with no more queens than its shorter side. Nothing if
/// neither side is over 3.
[[nodiscard]] std::optional<Placement> construct(const Board& board);

}  // namespace nqueens
