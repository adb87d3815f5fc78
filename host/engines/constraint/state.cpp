#include "host/engines/constraint/state.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

namespace nqueens::constraint {
namespace {

constexpr int kOutOfReach = 2;

}  // namespace

State::State(const OpenSquares& squares)
    : squares_(&squares),
      is_open_(squares.size(), 1),
      live_lines_{static_cast<int>(squares.rows()),
                  static_cast<int>(squares.rows_and_columns() - squares.rows())},
      closed_(std::size_t{squares.size()} + 1),
      singles_(squares.rows_and_columns() + 1),
      times_dry_(squares.rows_and_columns(), 1),
      trouble_(squares.rows_and_columns()) {
  for (LineId line = 0; line < squares.rows_and_columns(); ++line) {
    open_on_.push_back(static_cast<int>(squares.cells_of(line).size()));
  }
}

// Here and in `put`, a branch on each cell would be as unpredictable as can be. So an entry is
// always written, and kept only if it counts.
inline void State::count_closed(std::size_t from) {
  std::array<int, 2> live_lines = live_lines_;
  std::size_t singles = single_count_;
  for (const Cell cell : std::span(closed_).subspan(from, closed_count_ - from)) {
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

void State::put(Cell cell) {
  queens_.push_back(cell);
  const std::size_t before = closed_count_;
  const std::array<LineId, 4>& own = squares_->lines_of(cell);
  // Its own row and column are done with, and neither is a forced move on the way.
  for (const int axis : {0, 1}) open_on_[own[axis]] += kOutOfReach;
  std::size_t closed = before;
  for (const LineId line : own) {
    for (const Cell attacked : squares_->cells_of(line)) {
      closed_[closed] = attacked;
      closed += std::exchange(is_open_[attacked], 0);
    }
  }
  closed_count_ = closed;
  count_closed(before);
  for (const int axis : {0, 1}) --live_lines_[axis];
  if (is_dead()) blame_a_dry_line(before);
  for (const int axis : {0, 1}) open_on_[own[axis]] = 0;
}

void State::close(Cell cell) {
  is_open_[cell] = 0;
  closed_[closed_count_++] = cell;
  count_closed(closed_count_ - 1);
  if (is_dead()) blame_a_dry_line(closed_count_ - 1);
}

void State::blame_a_dry_line(std::size_t from) {
  for (const Cell cell : std::span(closed_).subspan(from, closed_count_ - from)) {
    for (const int axis : {0, 1}) {
      const LineId line = squares_->lines_of(cell)[axis];
      if (open_on_[line] != 0) continue;
      ++times_dry_[line];
      return;
    }
  }
}

bool State::settle() {
  for (std::size_t next = 0; next < single_count_ && !is_dead(); ++next) {
    const LineId line = singles_[next];
    if (open_on_[line] == 1 && !may_stay_empty(line)) put(first_open(line));
  }
  single_count_ = 0;
  return !is_dead();
}

void State::undo(const Mark& mark) {
  for (const Cell cell : std::span(closed_).subspan(mark.closed, closed_count_ - mark.closed)) {
    is_open_[cell] = 1;
    for (const int axis : {0, 1}) ++open_on_[squares_->lines_of(cell)[axis]];
  }
  closed_count_ = mark.closed;
  queens_.resize(mark.queens);
  live_lines_ = mark.live_lines;
  single_count_ = 0;
}

LineId State::most_troubled_line() {
  // Floats that are not negative rank as their bits do, and in that form the loop is vectorised.
  // Each step is rounded exactly, so every machine takes the same path.
  std::int32_t most = 0;
  const std::array<std::size_t, 3> bounds{0, squares_->rows(), squares_->rows_and_columns()};
  for (const int axis : {0, 1}) {
    // A line that may stay empty has that choice too, and running dry does it less harm.
    const int spare = may_stay_empty(static_cast<LineId>(bounds[axis])) ? 2 : 0;
    for (std::size_t line = bounds[axis]; line < bounds[axis + 1]; ++line) {
      const auto choices = static_cast<float>(open_on_[line] + spare);
      const auto trouble = std::bit_cast<std::int32_t>(times_dry_[line] / (choices * choices));
      trouble_[line] = trouble & (open_on_[line] == 0 ? 0 : -1);
      most = std::max(most, trouble_[line]);
    }
  }
  return static_cast<LineId>(std::ranges::find(trouble_, most) - trouble_.begin());
}

LineId State::tightest_line() const {
  const auto unless_dry = [](int open) {
    return open == 0 ? std::numeric_limits<int>::max() : open;
  };
  return static_cast<LineId>(std::ranges::min_element(open_on_, {}, unless_dry) - open_on_.begin());
}

Cell State::first_open(LineId line) const {
  return *std::ranges::find_if(squares_->cells_of(line), [&](Cell cell) { return is_open(cell); });
}

}  // namespace nqueens::constraint
