// Solutions up to rotation and reflection, by Burnside's lemma: the number of classes is the mean,
// over the board's symmetries, of the solutions that each leaves unchanged.
#pragma once

#include <cstdint>
#include <stop_token>

#include "nqueens/board.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens {

enum class Rotation : std::uint8_t { half_turn, quarter_turn };

// Once `stop` is requested, both functions return at once with a meaningless number.

/// Counts the solutions of a plain board that the rotation leaves unchanged.
[[nodiscard]] Uint128 count_unchanged_by(Rotation rotation, int size,
                                         const std::stop_token& stop = {});

/// Counts the classes of solutions, given the number of all solutions. The board must be `checked`.
[[nodiscard]] Uint128 count_unique(const Board& board, Uint128 all_solutions,
                                   const std::stop_token& stop = {});

}  // namespace nqueens
