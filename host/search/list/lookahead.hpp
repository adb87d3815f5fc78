// Tells the row-by-row search whether a prefix leads to any solution. That search sees only three
// rows ahead. The constraint search sees the whole board, so it refutes a dead prefix far sooner.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "host/engines/constraint/search.hpp"
#include "nqueens/board.hpp"

namespace nqueens::listing {

class Lookahead {
 public:
  enum class Verdict : std::uint8_t { alive, dead, undecided };

  /// The board must be `checked`, fit masks, and outlive this.
  explicit Lookahead(const Board& board);
  Lookahead(const Lookahead&) = delete;
  Lookahead& operator=(const Lookahead&) = delete;

  /// `prefix` has the columns of the top rows, or `kNoQueen`, and must break no rule. This takes
  /// under a millisecond. If it is `undecided`, asking about the same prefix goes on from there.
  [[nodiscard]] Verdict judge(std::span<const int> prefix);

 private:
  constraint::Search& start_search(std::span<const int> prefix);

  const Board* board_;
  constraint::OpenSquares squares_;
  constraint::State state_;
  constraint::State::UndoPoint root_;
  std::optional<constraint::Search> search_;  ///< Of `prefix_`, while that is undecided.
  std::vector<int> prefix_;
  std::vector<int> last_solution_;
};

}  // namespace nqueens::listing
