// `verify` for a board that is already `checked`, so that it is not copied and checked again.
#pragma once

#include <span>

#include "nqueens/verify.hpp"

namespace nqueens {

// These throw `InputError` if a queen is off the board. If `stop` is requested, the verdict is
// meaningless.

[[nodiscard]] Verdict judge(const Board& board, const Placement& placement,
                            const std::stop_token& stop = {});
[[nodiscard]] Verdict judge(const Board& board, std::span<const Square> queens);

}  // namespace nqueens
