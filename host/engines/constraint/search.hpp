// The constraint search. It takes the first open square of `State::branching_line`, and tries a
// queen there and then no queen there. It keeps its own stack, so it can be paused. After
// a stop, its state throws `Stopped`.
#pragma once

#include <cstdint>
#include <vector>

#include "host/engines/constraint/state.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens::constraint {

class Search {
 public:
  enum class Status : std::uint8_t { found, exhausted, paused };

  /// Some milliseconds of work, on a board of ordinary width.
  static constexpr std::uint64_t kMaxStepsPerAdvance = 1 << 10;

  /// Finds the states below `state` that lack at most `queens_left` queens. It leaves `state`
  /// changed, for the caller to undo.
  explicit Search(State& state, int queens_left = 0)
      : state_(&state), queens_left_(queens_left), alive_(state.propagate()) {}

  /// Searches for up to `kMaxStepsPerAdvance` steps. After `found`, the state is the one found.
  [[nodiscard]] Status advance();

 private:
  struct Choice {
    Cell cell;
    State::UndoPoint before;
  };

  State* state_;
  int queens_left_;
  bool alive_;
  std::vector<Choice> choices_;
};

/// Counts the solutions below a state, and leaves it changed.
[[nodiscard]] Uint128 count_below(State& state);

/// Each row's column, for a solved state of this board.
[[nodiscard]] std::vector<int> solution_of(const State& state, const Board& board);

}  // namespace nqueens::constraint
