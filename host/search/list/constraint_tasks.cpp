// The constraint search finds solutions in no useful order, so this gathers those below a state and
// sorts them. If there are too many to gather, it branches on the topmost open row and tries again
// below each choice. A task is one choice for the first such row.
#include <algorithm>
#include <memory>

#include "host/engines/constraint/search.hpp"
#include "host/search/list/tasks.hpp"

namespace nqueens::listing {
namespace {

using constraint::Cell;
using constraint::LineId;
using constraint::Search;
using constraint::State;

constexpr std::size_t kMaxGatheredInts = std::size_t{1} << 18;

/// Choice 0 leaves the row empty, and choice i puts a queen on its cell i - 1. Returns false at a
/// dead end.
bool decide(State& state, LineId row, std::size_t choice) {
  const std::span<const Cell> cells = state.squares().cells_of(row);
  if (choice == 0) {
    for (const Cell cell : cells) {
      if (state.is_open(cell)) state.close(cell);
    }
  } else if (state.is_open(cells[choice - 1])) {
    state.place(cells[choice - 1]);
  } else {
    return false;
  }
  return state.propagate();
}

class OrderedSearch {
 public:
  OrderedSearch(const Board& board, State& state, Sink& sink)
      : board_(&board), state_(&state), sink_(&sink) {}

  /// The rows above `row` are decided. It leaves the state changed.
  void list(LineId row) {
    const State::UndoPoint before = state_->undo_point();
    if (gather_all()) return;
    state_->undo(before);
    while (state_->open_on(row) == 0) ++row;
    const std::size_t cells = state_->squares().cells_of(row).size();
    for (std::size_t choice = 0; choice <= cells; ++choice) {
      if (decide(*state_, row, choice)) list(row + 1);
      state_->undo(before);
    }
  }

 private:
  /// Lists every solution below the state, or returns false if there are too many. The limit grows
  /// with the number already listed, so that the first solutions come soon.
  bool gather_all() {
    const std::size_t max_solutions =
        std::max<std::size_t>(1, std::min(listed_, kMaxGatheredInts / board_->rows));
    std::vector<std::vector<int>> solutions;
    Search search(*state_);
    for (auto status = search.advance(); status != Search::Status::exhausted;
         status = search.advance()) {
      if (status == Search::Status::paused) continue;
      if (solutions.size() == max_solutions) return false;
      solutions.push_back(solution_of(*state_, *board_));
    }
    std::ranges::sort(solutions);
    for (const std::vector<int>& solution : solutions) sink_->add(solution);
    sink_->flush();
    listed_ += solutions.size();
    return true;
  }

  const Board* board_;
  State* state_;
  Sink* sink_;
  std::size_t listed_ = 0;
};

}  // namespace

TaskSource constraint_tasks(const Board& board, const std::stop_token& stop) {
  const auto squares = std::make_shared<const constraint::OpenSquares>(board, stop);
  const bool has_choice = squares->size() > 0 && squares->queens_missing() > 0;
  const std::size_t choices = has_choice ? squares->cells_of(0).size() + 1 : 1;
  return [&board, squares, has_choice, choices,
          next = std::size_t{0}]() mutable -> std::optional<Task> {
    if (next == choices) return std::nullopt;
    const std::size_t choice = next++;
    const auto list = [&board, squares, has_choice, choice](Sink& sink,
                                                            const std::stop_token& ending) {
      State state(*squares, ending);
      if (!has_choice || decide(state, 0, choice)) OrderedSearch(board, state, sink).list(0);
    };
    return Task{list, static_cast<double>(choice) / static_cast<double>(choices)};
  };
}

}  // namespace nqueens::listing
