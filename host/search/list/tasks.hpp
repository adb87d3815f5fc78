// Two ways to split the listing of a board into ordered tasks. The board must be `checked`, and
// must outlive the tasks.
#pragma once

#include "host/search/list/pipeline.hpp"
#include "nqueens/board.hpp"

namespace nqueens::listing {

/// Searches row by row, on a board that fits masks. `left_half_only` leaves out the solutions whose
/// topmost queen is right of the centre.
[[nodiscard]] TaskSource mask_tasks(const Board& board, bool left_half_only);

/// Uses the constraint search, on a board of any width. Throws `Stopped`.
[[nodiscard]] TaskSource constraint_tasks(const Board& board, const std::stop_token& stop = {});

}  // namespace nqueens::listing
