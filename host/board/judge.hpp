// What is wrong with some queens, for a `checked` board.
#pragma once

#include <span>

#include "nqueens/verify.hpp"

namespace nqueens {

// These throw `InputError` if a queen is off the board. After a stop the verdict means nothing.

[[nodiscard]] Verdict judge(const Board& board, const Placement& placement,
                            const std::stop_token& stop = {});
[[nodiscard]] Verdict judge(const Board& board, std::span<const Square> queens);

}  // namespace nqueens
