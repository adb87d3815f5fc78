// Spots a board that plainly has no solution, before a search that might take years to find out.
#pragma once

#include "nqueens/board.hpp"

namespace nqueens::constraint {

/// Whether a `checked` board is shown to have no solution, by a matching of its lines or by a short
/// search. It gives up within a fraction of a second, so false proves nothing.
[[nodiscard]] bool is_hopeless(const Board& board);

}  // namespace nqueens::constraint
