#include "host/board/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "host/board/attacks.hpp"
#include "host/board/rules.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

void note_fault(std::vector<Square>& faults, Square square, Verdict& verdict) {
  if (faults.size() < kMaxFaults) {
    faults.push_back(square);
  } else {
    verdict.has_more = true;
  }
}

/// Counts the queens, and compares them with the board's fixed queens and blocked squares.
template <class Queens>
Verdict check_squares(const Board& board, const Queens& queens, const std::stop_token& stop = {}) {
  Verdict verdict{.queens_wanted = static_cast<std::uint64_t>(board.queens_wanted())};
  std::vector<bool> has_queen(board.fixed.size());
  for_each_queen(
      queens,
      [&](Square queen) {
        if (!is_on(board, queen)) require_on(board, queen, "queen");
        ++verdict.queens;
        if (is_empty(board)) return;
        if (std::ranges::binary_search(board.blocked, queen)) {
          note_fault(verdict.on_blocked, queen, verdict);
        }
        if (const auto fixed = std::ranges::equal_range(board.fixed, queen); !fixed.empty()) {
          has_queen[fixed.begin() - board.fixed.begin()] = true;
        }
      },
      stop);
  for (std::size_t i = 0; i < has_queen.size(); ++i) {
    if (!has_queen[i]) note_fault(verdict.missing_fixed, board.fixed[i], verdict);
  }
  return verdict;
}

void add_attacks(Attacks attacks, Verdict& verdict) {
  verdict.attacks = std::move(attacks.pairs);
  verdict.has_more = verdict.has_more || attacks.has_more;
}

}  // namespace

Verdict judge(const Board& board, const Placement& placement, const std::stop_token& stop) {
  if (placement.rows() != board.rows || placement.columns() != board.columns) {
    throw InputError(fmt::format("the placement is {}x{} and the board {}x{}", placement.rows(),
                                 placement.columns(), board.rows, board.columns));
  }
  Verdict verdict = check_squares(board, placement, stop);
  add_attacks(find_attacks(board, placement, stop), verdict);
  return verdict;
}

Verdict judge(const Board& board, std::span<const Square> queens) {
  Verdict verdict = check_squares(board, queens);
  add_attacks(find_attacks(board, queens), verdict);
  return verdict;
}

Verdict verify(const Board& board, const Placement& placement) {
  return judge(checked(board), placement);
}

Verdict verify(const Board& board, const std::vector<Square>& queens) {
  return judge(checked(board), queens);
}

}  // namespace nqueens
