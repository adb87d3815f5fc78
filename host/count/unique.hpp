// Solutions up to rotation and reflection, by Burnside's lemma: the number of classes is the mean,
// over the board's symmetries, of the solutions that each leaves unchanged.
#pragma once

#include <cstdint>
#include <stop_token>

#include "nqueens/board.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens {

enum class Turn : std::uint8_t { half, quarter };

// Once `stop` is requested these return at once, with a number that means nothing.

/// The solutions of a plain board that the turn leaves unchanged.
[[nodiscard]] Uint128 count_unchanged_by(Turn turn, int size, const std::stop_token& stop = {});

/// For a `checked` board.
[[nodiscard]] Uint128 count_unique(const Board& board, Uint128 all_solutions,
                                   const std::stop_token& stop = {});

}  // namespace nqueens
