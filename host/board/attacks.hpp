// Finds queens that attack each other, in linear time. It shares no code with any search.
#pragma once

#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "nqueens/board.hpp"
#include "nqueens/verify.hpp"

namespace nqueens {

struct Attacks {
  std::vector<Attack> pairs;  ///< Sorted; at most `kMaxFaults`.
  bool has_more = false;
};

// Every queen must be on the board. If `stop` is requested, the result is meaningless.

[[nodiscard]] Attacks find_attacks(const Board& board, std::span<const Square> queens);
[[nodiscard]] Attacks find_attacks(const Board& board, const Placement& placement,
                                   const std::stop_token& stop = {});

/// "(0, 1) and (2, 3) share a falling diagonal".
[[nodiscard]] std::string describe(const Attack& attack, int base);

/// Calls `visit` with the square of each queen.
template <class Visit>
void for_each_queen(std::span<const Square> queens, Visit visit,
                    const std::stop_token& /*stop*/ = {}) {
  for (const Square queen : queens) visit(queen);
}

template <class Visit>
void for_each_queen(const Placement& placement, Visit visit, const std::stop_token& stop = {}) {
  constexpr int kRowsPerStopCheck = 1 << 16;
  for (int row = 0; row < placement.rows(); ++row) {
    if (row % kRowsPerStopCheck == 0 && stop.stop_requested()) return;
    if (const int column = placement[row]; column != kNoQueen) visit(Square{row, column});
  }
}

}  // namespace nqueens
