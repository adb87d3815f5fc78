#include "host/engines/backtrack/crosses.hpp"

#include <bit>
#include <cstddef>
#include <utility>

namespace nqueens::backtrack {
namespace {

using Squares = decltype(Cross::squares);

constexpr std::size_t kAllSymmetries = 8;

std::size_t cross_lines(const Position& position) { return 2 * position.full_axes().size(); }

/// `which` is an index into `Cross::squares`.
Line cross_line(std::size_t which, const Position& position) {
  const Axis axis = which < 2 ? Axis::rows : Axis::columns;
  const int first = (position.lines(axis) - 2) / 2;
  return {axis, which % 2 == 0 ? first : position.lines(axis) - 1 - first};
}

Squares image_of(Squares squares, Symmetry symmetry, const Position& position) {
  // A reflection reverses one pair of lines from end to end, and exchanges the other pair.
  const auto reflect = [&](std::size_t reversed, std::size_t exchanged) {
    const int last = position.lines(reversed == 0 ? Axis::columns : Axis::rows) - 1;
    for (std::size_t i = reversed; i < reversed + 2 && i < cross_lines(position); ++i) {
      squares[i] = static_cast<std::uint8_t>(last - squares[i]);
    }
    std::swap(squares[exchanged], squares[exchanged + 1]);
  };
  if (symmetry.transposes) squares = {squares[2], squares[3], squares[0], squares[1]};
  if (symmetry.flips) reflect(2, 0);
  if (symmetry.mirrors) reflect(0, 2);
  return squares;
}

/// The size of the orbit if `squares` is its smallest member, and otherwise 0.
std::uint8_t weight_of(const Squares& squares, std::span<const Symmetry> symmetries,
                       const Position& position) {
  std::size_t unchanged = 1;
  for (const Symmetry symmetry : symmetries.subspan(1)) {
    const Squares image = image_of(squares, symmetry, position);
    if (image < squares) return 0;
    if (image == squares) ++unchanged;
  }
  return static_cast<std::uint8_t>(symmetries.size() / unchanged);
}

/// Tries every square of line `which`, and of the lines after it.
void extend(const Position& position, std::size_t which, Cross cross,
            std::span<const Symmetry> symmetries, std::vector<Cross>& found) {
  const Line line = cross_line(which, position);
  for (WideMask open = position.open(line); open != 0; open = without_lowest(open)) {
    const int square = std::countr_zero(open);
    cross.squares[which] = static_cast<std::uint8_t>(square);
    // A symmetry would move this smaller entry to the front, so the cross is not its orbit's
    // smallest.
    if (symmetries.size() == kAllSymmetries && std::cmp_less(square, cross.squares[0])) continue;
    if (which + 1 == cross.squares.size() || which + 1 == cross_lines(position)) {
      cross.orbit_size = weight_of(cross.squares, symmetries, position);
      if (cross.orbit_size != 0) found.push_back(cross);
      continue;
    }
    Position next = position;
    if (!next.is_filled(line)) next.place(line, square);
    extend(next, which + 1, cross, symmetries, found);
  }
}

}  // namespace

std::vector<Cross> distinct_crosses(const Position& root, std::span<const Symmetry> symmetries) {
  std::vector<Cross> found;
  extend(root, 0, {}, symmetries, found);
  return found;
}

Position position_of(const Cross& cross, Position root) {
  for (std::size_t which = 0; which < cross_lines(root); ++which) {
    const Line line = cross_line(which, root);
    if (!root.is_filled(line)) root.place(line, cross.squares[which]);
  }
  return root;
}

}  // namespace nqueens::backtrack
