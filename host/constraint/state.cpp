#include "host/constraint/state.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace nqueens::constraint {
namespace {

constexpr std::size_t kCellsInAWord = 64;
constexpr int kOutOfReach = 2;

}  // namespace

State::State(const OpenSquares& squares)
    : squares_(&squares),
      is_open_(squares.size(), 1),
      live_lines_{static_cast<int>(squares.rows()),
                  static_cast<int>(squares.rows_and_columns() - squares.rows())},
      closed_(squares.size()),
      singles_(squares.rows_and_columns()),
      times_dry_(squares.rows_and_columns(), 1) {
  for (LineId line = 0; line < squares.rows_and_columns(); ++line) {
    open_on_.push_back(static_cast<int>(squares.cells_of(line).size()));
  }
}

inline void State::shut(Cell cell) {
  is_open_[cell] = 0;
  closed_[closed_count_++] = cell;
  for (const int axis : {0, 1}) {
    const LineId line = squares_->lines_of(cell)[axis];
    const int open = --open_on_[line];
    live_lines_[axis] -= open == 0 ? 1 : 0;
    if (open == 1) singles_[single_count_++] = line;
  }
}

/// A branch on each cell would be as unpredictable as can be.
inline std::uint64_t State::open_among_first(std::span<const Cell> cells) const {
  std::uint64_t open = 0;
  for (std::size_t i = std::min(cells.size(), kCellsInAWord); i > 0; --i)
    open = (2 * open) + is_open_[cells[i - 1]];
  return open;
}

void State::put(Cell cell) {
  queens_.push_back(cell);
  const std::size_t before = closed_count_;
  const std::array<LineId, 4>& own = squares_->lines_of(cell);
  // Its own row and column are done with, and neither is a forced move on the way.
  for (const int axis : {0, 1}) open_on_[own[axis]] += kOutOfReach;
  for (const LineId line : own) {
    const std::span<const Cell> cells = squares_->cells_of(line);
    for (std::size_t first = 0; first < cells.size(); first += kCellsInAWord) {
      for (std::uint64_t open = open_among_first(cells.subspan(first)); open != 0;
           open &= open - 1) {
        shut(cells[first + std::countr_zero(open)]);
      }
    }
  }
  for (const int axis : {0, 1}) --live_lines_[axis];
  if (is_dead()) blame_a_dry_line(before);
  for (const int axis : {0, 1}) open_on_[own[axis]] = 0;
}

void State::close(Cell cell) {
  shut(cell);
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

LineId State::most_troubled_line() const {
  // Whole numbers, so that every machine takes the same path.
  LineId best = 0;
  std::uint64_t best_choices = 1;
  std::uint64_t best_times_dry = 0;
  const std::array<LineId, 3> bounds{0, squares_->rows(), squares_->rows_and_columns()};
  for (const int axis : {0, 1}) {
    // A line that may stay empty has that choice too, and running dry does it less harm.
    const std::uint64_t spare = may_stay_empty(bounds[axis]) ? 2 : 0;
    for (LineId line = bounds[axis]; line < bounds[axis + 1]; ++line) {
      const std::uint64_t open = open_on_[line];
      const std::uint64_t choices = (open + spare) * (open + spare);
      const std::uint64_t times_dry = open == 0 ? 0 : times_dry_[line];
      if (times_dry * best_choices <= best_times_dry * choices) continue;
      best = line;
      best_choices = choices;
      best_times_dry = times_dry;
    }
  }
  return best;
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
