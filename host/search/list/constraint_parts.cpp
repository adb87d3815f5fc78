// The search for hard boards finds solutions in no order. So it gathers those below a state, and
// sorts them; where they are too many, it first decides the highest open row, one way at a time.
// A part is one way for the first such row.
#include <algorithm>
#include <memory>

#include "host/engines/constraint/search.hpp"
#include "host/search/list/parts.hpp"

namespace nqueens::listing {
namespace {

using constraint::Cell;
using constraint::LineId;
using constraint::Search;
using constraint::State;

constexpr std::size_t kMaxGatheredNumbers = std::size_t{1} << 18;

/// Way 0 leaves the row empty, and the others give each of its cells a queen. False if it is dead.
bool decide(State& state, LineId row, std::size_t way) {
  const std::span<const Cell> cells = state.squares().cells_of(row);
  if (way == 0) {
    for (const Cell cell : cells) {
      if (state.is_open(cell)) state.close(cell);
    }
  } else if (state.is_open(cells[way - 1])) {
    state.put(cells[way - 1]);
  } else {
    return false;
  }
  return state.settle();
}

class OrderedSearch {
 public:
  OrderedSearch(const Board& board, State& state, Sink& sink, const std::stop_token& stop)
      : board_(&board), state_(&state), sink_(&sink), stop_(&stop) {}

  /// The rows above `row` are decided.
  void list(LineId row) {
    if (gather_all()) return;
    while (state_->open_on(row) == 0) ++row;
    const State::Mark before = state_->mark();
    const std::size_t cells = state_->squares().cells_of(row).size();
    for (std::size_t way = 0; way <= cells && !stop_->stop_requested(); ++way) {
      if (decide(*state_, row, way)) list(row + 1);
      state_->undo(before);
    }
  }

 private:
  /// It gathers no more than it has listed, so that the first solutions come soon.
  bool gather_all() {
    const std::size_t most =
        std::max<std::size_t>(1, std::min(listed_, kMaxGatheredNumbers / board_->rows));
    std::vector<std::vector<int>> solutions;
    Search search(*state_);
    for (auto step = search.advance(); step != Search::Step::exhausted; step = search.advance()) {
      if (stop_->stop_requested()) return true;
      if (step == Search::Step::paused) continue;
      if (solutions.size() == most) return false;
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
  const std::stop_token* stop_;
  std::size_t listed_ = 0;
};

}  // namespace

Parts constraint_parts(const Board& board) {
  const auto squares = std::make_shared<const constraint::OpenSquares>(board);
  const bool has_choice = squares->size() > 0 && squares->queens_missing() > 0;
  const std::size_t ways = has_choice ? squares->cells_of(0).size() + 1 : 1;
  return [&board, squares, has_choice, ways,
          next = std::size_t{0}]() mutable -> std::optional<Part> {
    if (next == ways) return std::nullopt;
    const std::size_t way = next++;
    const auto list = [&board, squares, has_choice, way](Sink& sink, const std::stop_token& stop) {
      State state(*squares);
      if (!has_choice || decide(state, 0, way)) OrderedSearch(board, state, sink, stop).list(0);
    };
    return Part{list, static_cast<double>(way) / static_cast<double>(ways)};
  };
}

}  // namespace nqueens::listing
