#include "host/engines/constraint/state.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "host/support/stop.hpp"
#include "host_device/piece.hpp"

namespace nqueens::constraint {
namespace {

/// Added to the open count of a new queen's row and column, so that neither count passes through 1
/// or 0 while their squares are closed.
constexpr int kOwnLineOffset = 2;

/// Some milliseconds of work, on the widest board.
constexpr std::size_t kCellsPerStopCheck = 1 << 18;

}  // namespace

State::State(const OpenSquares& squares, std::stop_token stop)
    : squares_(&squares),
      stop_(std::move(stop)),
      live_lines_{static_cast<int>(squares.rows()),
                  static_cast<int>(squares.rows_and_columns() - squares.rows())},
      closed_(uninitialised_cells(std::size_t{squares.size()} + 1)),
      singles_(squares.rows_and_columns() + 1),
      wipeouts_(squares.rows_and_columns(), 1),
      scores_(squares.rows_and_columns()) {
  is_open_.reserve(squares.size());
  while (is_open_.size() < squares.size()) {
    throw_if_stopped(stop_);
    is_open_.resize(std::min<std::size_t>(squares.size(), is_open_.size() + kCellsPerStopCheck), 1);
  }
  for (LineId line = 0; line < squares.rows_and_columns(); ++line) {
    open_on_.push_back(static_cast<int>(squares.cells_of(line).size()));
  }
}

// Updates the line counts for the cells closed since index `from`. Here and in `place`, a branch on
// each cell would be unpredictable. So an entry is always written, and the end of the list advances
// only if the entry is wanted.
inline void State::count_closed(std::size_t from) {
  std::array<int, 2> live_lines = live_lines_;
  std::size_t singles = single_count_;
  for (const Cell cell : closed_since(from)) {
    for (const int axis : {0, 1}) {
      const LineId line = squares_->lines_of(cell)[axis];
      const int open = --open_on_[line];
      live_lines[axis] -= open == 0 ? 1 : 0;
      singles_[singles] = line;
      singles += open == 1 ? 1 : 0;
    }
  }
  live_lines_ = live_lines;
  single_count_ = singles;
}

void State::place(Cell cell) {
  throw_if_stopped(stop_);
  queens_.push_back(cell);
  const std::size_t before = closed_count_;
  const CellLines own = squares_->lines_of(cell);
  // The queen's own row and column must not be taken for forced moves or wipeouts.
  for (const int axis : {0, 1}) open_on_[own[axis]] += kOwnLineOffset;
  std::size_t closed = before;
  const auto attack = [&](Cell attacked) {
    closed_[closed] = attacked;
    closed += std::exchange(is_open_[attacked], 0);
  };
  for (const LineId line : own) std::ranges::for_each(squares_->cells_of(line), attack);
  if (squares_->leaps()) {
    const auto [row, column] = squares_->square_of(cell);
    for (const auto [down, across] : kLeaps)
      attack(squares_->cell_at({row + down, column + across}).value_or(cell));
  }
  closed_count_ = closed;
  count_closed(before);
  for (const int axis : {0, 1}) --live_lines_[axis];
  if (is_dead_end()) record_wipeout(before);
  for (const int axis : {0, 1}) open_on_[own[axis]] = 0;
}

void State::close(Cell cell) {
  is_open_[cell] = 0;
  closed_[closed_count_++] = cell;
  count_closed(closed_count_ - 1);
  if (is_dead_end()) record_wipeout(closed_count_ - 1);
}

void State::record_wipeout(std::size_t from) {
  for (const Cell cell : closed_since(from)) {
    for (const int axis : {0, 1}) {
      const LineId line = squares_->lines_of(cell)[axis];
      if (open_on_[line] != 0) continue;
      ++wipeouts_[line];
      return;
    }
  }
}

bool State::propagate() {
  for (std::size_t next = 0; next < single_count_ && !is_dead_end(); ++next) {
    const LineId line = singles_[next];
    if (open_on_[line] == 1 && !may_stay_empty(line)) place(first_open(line));
  }
  single_count_ = 0;
  return !is_dead_end();
}

void State::undo(const UndoPoint& point) {
  while (closed_count_ > point.closed) {
    throw_if_stopped(stop_);
    const std::size_t from =
        closed_count_ - std::min(closed_count_ - point.closed, kCellsPerStopCheck);
    for (const Cell cell : closed_since(from)) {
      is_open_[cell] = 1;
      for (const int axis : {0, 1}) ++open_on_[squares_->lines_of(cell)[axis]];
    }
    closed_count_ = from;
  }
  queens_.resize(point.queens);
  live_lines_ = point.live_lines;
  single_count_ = 0;
}

LineId State::branching_line() {
  // Non-negative floats sort as their bits do, and the loop vectorises when it compares integers.
  // Each operation is correctly rounded, so every machine picks the same line.
  std::int32_t max_score = 0;
  const std::array<std::size_t, 3> bounds{0, squares_->rows(), squares_->rows_and_columns()};
  for (const int axis : {0, 1}) {
    // A line that may stay empty has that extra choice, and is harmed less by a wipeout.
    const int spare = may_stay_empty(static_cast<LineId>(bounds[axis])) ? 2 : 0;
    for (std::size_t line = bounds[axis]; line < bounds[axis + 1]; ++line) {
      const auto choices = static_cast<float>(open_on_[line] + spare);
      const auto score = std::bit_cast<std::int32_t>(wipeouts_[line] / (choices * choices));
      scores_[line] = score & (open_on_[line] == 0 ? 0 : -1);
      max_score = std::max(max_score, scores_[line]);
    }
  }
  return static_cast<LineId>(std::ranges::find(scores_, max_score) - scores_.begin());
}

LineId State::tightest_line() const {
  const auto unless_closed = [](int open) {
    return open == 0 ? std::numeric_limits<int>::max() : open;
  };
  return static_cast<LineId>(std::ranges::min_element(open_on_, {}, unless_closed) -
                             open_on_.begin());
}

Cell State::first_open(LineId line) const {
  return *std::ranges::find_if(squares_->cells_of(line), [&](Cell cell) { return is_open(cell); });
}

}  // namespace nqueens::constraint
