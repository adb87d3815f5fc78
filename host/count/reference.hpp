// The textbook algorithm, kept slow and obvious for good: it is the oracle for every other search,
// and shares no code with them.
#pragma once

#include <stop_token>
#include <vector>

#include "nqueens/uint128.hpp"

namespace nqueens::reference {

/// `board[row]` is the column of that row's queen, or `kEmpty`.
using Board = std::vector<int>;

inline constexpr int kEmpty = -1;

/// Whether no queen on the board attacks this square of an empty row.
[[nodiscard]] bool is_safe(const Board& board, int row, int column);

/// The ways to fill the empty rows. The queens already there must not attack each other.
/// Once `stop` is requested this returns at once, with a number that means nothing.
[[nodiscard]] Uint128 count_completions(Board board, const std::stop_token& stop = {});

}  // namespace nqueens::reference
