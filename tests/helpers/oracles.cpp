#include "tests/helpers/oracles.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <random>
#include <stdexcept>

namespace nqueens::testing {
namespace {

struct Square {
  int row;
  int column;
};

std::uint64_t extend(const Shape& shape, int row, std::vector<Square>& queens) {
  const auto index = static_cast<int>(queens.size());
  if (index == shape.rows) return 1;
  std::uint64_t solutions = 0;
  for (int column = 0; column < kMaskBits; ++column) {
    const auto attacks = [&](Square queen) {
      return queen.column == column || std::abs(queen.column - column) == row - queen.row;
    };
    if ((shape.open[index] & bit(column)) == 0 || std::ranges::any_of(queens, attacks)) continue;
    queens.push_back({row, column});
    solutions += extend(shape, row + shape.gap[index], queens);
    queens.pop_back();
  }
  return solutions;
}

/// A unit is some queens, and perhaps some safe squares of one line that are ruled out. So this
/// counts the completions of the queens, and subtracts those that use a ruled-out square.
Uint128 count_by_reference(const Position& position) {
  const reference::Queens board = queens_of(position);
  std::vector<Square> ruled_out;
  for (int row = 0; row < position.lines(Axis::rows); ++row) {
    for (int column = 0; board[row] == reference::kEmpty && column < position.lines(Axis::rows);
         ++column) {
      const bool open = (position.open({Axis::rows, row}) & bit(column)) != 0;
      if (!open && reference::is_safe(board, row, column)) ruled_out.push_back({row, column});
    }
  }
  Uint128 solutions = reference::count_completions(board);
  for (const Square square : ruled_out) {
    if (square.row != ruled_out[0].row && square.column != ruled_out[0].column) {
      throw std::logic_error("squares are ruled out on more than one line");
    }
    reference::Queens with_queen = board;
    with_queen[square.row] = square.column;
    solutions -= reference::count_completions(with_queen);
  }
  return solutions;
}

}  // namespace

std::uint64_t brute_force(const Shape& shape) {
  std::vector<Square> queens;
  return extend(shape, 0, queens);
}

std::vector<Shape> random_shapes(int count, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  std::vector<Shape> shapes(count);
  for (Shape& shape : shapes) {
    shape.rows = below(9);
    const int width = 4 + below(29);
    const int offset = below(33 - width);
    int spare_distance = 32 - shape.rows;
    for (int row = 0; row < shape.rows; ++row) {
      const int squares = below(50) == 0 ? 0 : 1 + below(8);
      for (int i = 0; i < squares; ++i) shape.open[row] |= bit(offset + below(width));
      const int skipped = below(4) == 0 ? below(spare_distance + 1) : 0;
      spare_distance -= skipped;
      shape.gap[row] = static_cast<std::uint8_t>(1 + skipped);
    }
  }
  return shapes;
}

Board sparse_board(int size, RuleSet rules, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Board board{size, size, size, {}, {}, rules};
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      const bool is_planted = column == 2 * row % size || column == ((3 * row) + 1) % size;
      if (!is_planted && random() % size >= 3) board.blocked.push_back({row, column});
    }
  }
  return board;
}

Shape rectangle(int rows, int columns) {
  Shape shape{.rows = rows};
  shape.open.fill(low_bits(columns));
  shape.gap.fill(1);
  return shape;
}

Shape tallest_shape() {
  Shape shape = rectangle(32, 32);
  for (int row = 0; row < 32; ++row) {
    // The closed form for N = 6k + 2, its mirror image, and one more square.
    const int top_column = ((2 * std::min(row, 31 - row)) + 15) % 32;
    const int column = row < 16 ? top_column : 31 - top_column;
    shape.open[row] = bit(column) | bit(31 - column) | bit((column + 7) % 32);
  }
  return shape;
}

Shape shape_past_32_bits() {
  Shape shape = rectangle(7, 32);
  shape.open[0] = 0xFFFF000F;
  shape.gap.fill(5);
  return shape;
}

reference::Queens queens_of(const Position& position) {
  reference::Queens board(position.lines(Axis::rows), reference::kEmpty);
  for (int row = 0; row < position.lines(Axis::rows); ++row) {
    if (position.is_filled({Axis::rows, row})) {
      board[row] = std::countr_zero(position.open({Axis::rows, row}));
    }
  }
  return board;
}

Uint128 count_by_reference(const backtrack::Units& units, UnitRange range) {
  Uint128 solutions = 0;
  for (std::uint64_t number = range.first; number < end_of(range); ++number) {
    if (const auto unit = units[number]) {
      solutions += unit->weight * count_by_reference(unit->position);
    }
  }
  return solutions;
}

backtrack::Units deep_units(int board_size) { return {board_size, (3 * board_size) - 49}; }

}  // namespace nqueens::testing
