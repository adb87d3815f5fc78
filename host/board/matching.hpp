// A quick proof that a board has too few lines for its queens.
#pragma once

#include "nqueens/board.hpp"

namespace nqueens {

/// Each queen pairs a row with a column, and either of those with a diagonal, and no line is in two
/// pairs. Returns true if the open squares of a `checked` board allow too few such pairs: because a
/// row is blocked, say, or ten rows have only nine columns between them. False proves nothing.
[[nodiscard]] bool has_too_few_lines(const Board& board);

}  // namespace nqueens
