// Two ways to cut the solutions of a `checked` board, which must outlive them, into ordered parts.
#pragma once

#include "host/search/list/pipeline.hpp"
#include "nqueens/board.hpp"

namespace nqueens::listing {

/// Row by row with bitmasks, for a board that fits them. With `left_half_only`, it leaves out the
/// solutions whose first queen is right of the centre.
[[nodiscard]] Parts mask_parts(const Board& board, bool left_half_only);

/// By the search for hard boards, at any width.
[[nodiscard]] Parts constraint_parts(const Board& board);

}  // namespace nqueens::listing
