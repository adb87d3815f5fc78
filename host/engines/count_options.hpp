// Validates a request to count.
#pragma once

#include "nqueens/count.hpp"

namespace nqueens {

/// Returns the `checked` board. Throws `InputError` for a board or options that no machine could
/// count.
[[nodiscard]] Board validated(const Board& board, const CountOptions& options);

}  // namespace nqueens
