#include "host/count/backtrack/crosses.hpp"

#include <bit>
#include <cstddef>

namespace nqueens::backtrack {
namespace {

using detail::Mask;
using Squares = decltype(Cross::squares);

constexpr int kSymmetries = 8;

Line cross_line(std::size_t which, int size) {
  const int first = (size - 2) / 2;
  return {which < 2 ? Axis::rows : Axis::columns, which % 2 == 0 ? first : size - 1 - first};
}

Squares transposed(const Squares& squares) {
  return {squares[2], squares[3], squares[0], squares[1]};
}

Squares mirrored(const Squares& squares, int size) {
  const auto reflect = [size](int square) { return static_cast<std::uint8_t>(size - 1 - square); };
  return {reflect(squares[0]), reflect(squares[1]), squares[3], squares[2]};
}

/// The size of the orbit if `squares` is its least member, and otherwise 0.
std::uint8_t weight_of(const Squares& squares, int size) {
  int unchanged = 0;
  Squares image = squares;
  // Mirroring and transposing in turn visits every symmetry and ends on the identity.
  for (int step = 0; step < kSymmetries; ++step) {
    image = step % 2 == 0 ? mirrored(image, size) : transposed(image);
    if (image < squares) return 0;
    if (image == squares) ++unchanged;
  }
  return static_cast<std::uint8_t>(kSymmetries / unchanged);
}

void extend(const Position& position, std::size_t which, Cross cross, std::vector<Cross>& found) {
  const Line line = cross_line(which, position.size());
  for (Mask open = position.open(line); open != 0; open = detail::without_lowest(open)) {
    const int square = std::countr_zero(open);
    cross.squares[which] = static_cast<std::uint8_t>(square);
    if (cross.squares[which] < cross.squares[0]) continue;  // Some symmetry would bring it first.
    if (which + 1 == cross.squares.size()) {
      cross.orbit_size = weight_of(cross.squares, position.size());
      if (cross.orbit_size != 0) found.push_back(cross);
      continue;
    }
    Position next = position;
    if (!next.is_filled(line)) next.place(line, square);
    extend(next, which + 1, cross, found);
  }
}

}  // namespace

std::vector<Cross> distinct_crosses(int size) {
  std::vector<Cross> found;
  extend(Position(size), 0, {}, found);
  return found;
}

Position position_of(const Cross& cross, int size) {
  Position position(size);
  for (std::size_t which = 0; which < cross.squares.size(); ++which) {
    const Line line = cross_line(which, size);
    if (!position.is_filled(line)) position.place(line, cross.squares[which]);
  }
  return position;
}

}  // namespace nqueens::backtrack
