#include "host/engines/backtrack/prefixes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <utility>

namespace nqueens::backtrack {
namespace {

/// A search tree is widest with about this many rows to go.
constexpr int kRowsBelowWidest = 5;

/// If queens have images, only the lines past the centre are searched.
WideMask lines_to_search(const Position& position, Axis axis) {
  const WideMask lines = position.unfilled(axis);
  return position.piece().has_image ? lines & ~wide_low_bits((position.lines(axis) + 1) / 2)
                                    : lines;
}

Shape shape_along(const Position& position, Axis axis) {
  Shape shape{.game = position.game()};
  WideMask lines = lines_to_search(position, axis);
  if (position.piece().has_image)
    shape.image_gap =
        static_cast<std::uint16_t>((2 * std::countr_zero(lines)) + 1 - position.lines(axis));
  for (; lines != 0; ++shape.rows) {
    const int index = std::countr_zero(lines);
    lines = without_lowest(lines);
    shape.open[shape.rows] = position.open({axis, index});
    if (lines != 0)
      shape.gap[shape.rows] = static_cast<std::uint8_t>(std::countr_zero(lines) - index);
  }
  return shape;
}

void turn_upside_down(Shape& shape) {
  std::reverse(shape.open.begin(), shape.open.begin() + shape.rows);
  std::reverse(shape.gap.begin(), shape.gap.begin() + shape.rows - 1);
  if (piece_of(shape.game.rules).has_both_diagonals) return;
  // A half turn keeps the direction of a lone diagonal.
  for (int row = 0; row < shape.rows; ++row)
    shape.open[row] = mirrored(shape.open[row], shape.game.width);
}

}  // namespace

Shape cheapest_shape(const Position& position, Side* side) {
  // A tree's width is roughly proportional to the product of the choices in the rows above.
  Shape cheapest;
  Side chosen;
  double min_width = std::numeric_limits<double>::infinity();
  for (const Axis axis : position.full_axes()) {
    const Shape shape = shape_along(position, axis);
    double from_top = 1;
    double from_bottom = 1;
    for (int row = 0; row < shape.rows - kRowsBelowWidest; ++row) {
      from_top *= count_bits(shape.open[row]);
      from_bottom *= count_bits(shape.open[shape.rows - 1 - row]);
    }
    if (position.piece().has_image) from_bottom = from_top;
    if (std::min(from_top, from_bottom) < min_width) {
      min_width = std::min(from_top, from_bottom);
      chosen = {axis, from_bottom < from_top};
      cheapest = shape;
    }
  }
  if (chosen.upwards) turn_upside_down(cheapest);
  if (side != nullptr) *side = chosen;
  return cheapest;
}

PrefixStream::PrefixStream(const UnitList& units, UnitRange range, int depth, std::stop_token stop)
    : units_(&units), unstarted_(range), depth_(depth), stop_(std::move(stop)) {}

std::optional<Prefix> PrefixStream::next() {
  while (const auto position = next_position()) {
    const bool fits =
        count_bits(lines_to_search(*position, Axis::rows)) <= position->game().max_shape_rows();
    if ((position->queens() >= depth_ && fits) || position->is_solved()) {
      return Prefix{cheapest_shape(*position), weight_};
    }
    const Line line = position->tightest_line();
    branches_.push_back({*position, line, position->open(line)});
  }
  return std::nullopt;
}

std::optional<Position> PrefixStream::next_position() {
  if (stop_.stop_requested()) return std::nullopt;
  while (!branches_.empty() && branches_.back().untried == 0) branches_.pop_back();
  if (!branches_.empty()) {
    Branch& branch = branches_.back();
    Position child = branch.position;
    child.place(branch.line, std::countr_zero(branch.untried));
    branch.untried = without_lowest(branch.untried);
    return child;
  }
  while (unstarted_.size > 0) {
    --unstarted_.size;
    if (const auto unit = (*units_)[unstarted_.first++]) {
      weight_ = unit->weight;
      return unit->position;
    }
  }
  return std::nullopt;
}

}  // namespace nqueens::backtrack
