// The search for hard boards. It takes a square of the most troubled line, and tries first a queen
// there and then none. It keeps its own stack, so it can be paused.
#pragma once

#include <cstdint>
#include <stop_token>
#include <vector>

#include "host/engines/constraint/state.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens::constraint {

class Search {
 public:
  enum class Step : std::uint8_t { found, exhausted, paused };

  /// Some milliseconds' worth, on a board of ordinary width.
  static constexpr std::uint64_t kChoicesPerSpell = 1 << 10;

  /// Finds the states below this one that lack no more than `queens_left` queens.
  explicit Search(State& state, int queens_left = 0)
      : state_(&state), start_(state.mark()), queens_left_(queens_left), alive_(state.settle()) {}
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() { state_->undo(start_); }

  /// Goes on for one spell. After `found`, the state is the one found.
  [[nodiscard]] Step advance();

 private:
  struct Choice {
    Cell cell;
    State::Mark before;
  };

  State* state_;
  State::Mark start_;
  int queens_left_;
  bool alive_;
  std::vector<Choice> choices_;
};

/// The solutions below a state. Once `stop` is requested the number means nothing.
[[nodiscard]] Uint128 count_below(State& state, const std::stop_token& stop);

/// Each row's column, for a solved state of this board.
[[nodiscard]] std::vector<int> solution_of(const State& state, const Board& board);

}  // namespace nqueens::constraint
