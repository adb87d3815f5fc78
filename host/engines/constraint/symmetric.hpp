// Counts symmetric solutions, which Burnside's lemma needs for a unique count.
#pragma once

#include <stop_token>

#include "host/board/symmetry.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens::constraint {

/// The solutions of a `checked` board that one of its symmetries leaves unchanged. If `stop` is
/// requested, the number is meaningless.
[[nodiscard]] Uint128 count_unchanged_by(Symmetry symmetry, const Board& board,
                                         const std::stop_token& stop);

}  // namespace nqueens::constraint
