// Draws a board as lines of text.
#include "host/board/attacks.hpp"
#include "host/board/rules.hpp"
#include "host/io/draw/limits.hpp"
#include "nqueens/draw.hpp"

namespace nqueens {

std::vector<Square> queens_of(const Placement& placement) {
  std::vector<Square> queens;
  for_each_queen(placement, [&](Square queen) { queens.push_back(queen); });
  return queens;
}

std::string to_grid(const Picture& picture) {
  require_drawable(picture.board);
  const Board board = checked(picture.board);
  const std::size_t width = 2 * static_cast<std::size_t>(board.columns);
  std::string line(width, ' ');
  for (std::size_t at = 0; at < width; at += 2) line[at] = '.';
  line.back() = '\n';
  std::string grid;
  grid.reserve(width * board.rows);
  for (int row = 0; row < board.rows; ++row) grid += line;
  const auto mark = [&](Square square, char cell) {
    require_on(board, square, "queen");
    grid[(square.row * width) + (2 * static_cast<std::size_t>(square.column))] = cell;
  };
  for (const Square square : board.blocked) mark(square, '#');
  for (const Square square : picture.queens) mark(square, 'Q');
  return grid;
}

}  // namespace nqueens
