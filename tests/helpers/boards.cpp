#include "tests/helpers/boards.hpp"

#include <algorithm>
#include <cstdlib>
#include <random>
#include <set>
#include <utility>

namespace nqueens::testing {
namespace {

using Squares = std::set<Square>;

bool is_torus(const Board& board) {
  return board.rules == RuleSet::toroidal || board.rules == RuleSet::toroidal_semiqueen;
}

bool is_semi(const Board& board) {
  return board.rules == RuleSet::semiqueen || board.rules == RuleSet::toroidal_semiqueen;
}

bool is_safe(const Board& board, const Squares& queens, Square square) {
  return std::ranges::none_of(queens, [&](Square queen) { return attack(board, queen, square); });
}

/// Bit 0 of `symmetry` flips the rows, and bit 1 the columns. Bit 2 transposes a square board. The
/// higher bits shift a torus.
Squares image_of(const Squares& squares, int symmetry, const Board& board) {
  Squares image;
  for (auto [row, column] : squares) {
    if ((symmetry & 1) != 0) row = board.rows - 1 - row;
    if ((symmetry & 2) != 0) column = board.columns - 1 - column;
    row = (row + (symmetry / 8 / board.columns)) % board.rows;
    column = (column + (symmetry / 8)) % board.columns;
    image.insert((symmetry & 4) != 0 ? Square{column, row} : Square{row, column});
  }
  return image;
}

int symmetry_count(const Board& board) {
  if (is_torus(board)) return 8 * board.rows * board.rows;
  return board.rows == board.columns ? 8 : 4;
}

Columns columns_of(const Squares& queens, int rows) {
  Columns columns(rows, kNoQueen);
  for (const auto [row, column] : queens) columns[row] = column;
  return columns;
}

void add_queens(const Board& board, Squares& queens, int first_square,
                std::vector<Squares>& found) {
  if (std::cmp_equal(queens.size(), board.queens_wanted())) {
    found.push_back(queens);
    return;
  }
  for (int index = first_square; index < board.rows * board.columns; ++index) {
    const Square square{index / board.columns, index % board.columns};
    if (!is_safe(board, queens, square) || std::ranges::count(board.blocked, square) > 0) continue;
    queens.insert(square);
    add_queens(board, queens, index + 1, found);
    queens.erase(square);
  }
}

std::vector<Squares> all_solutions(const Board& board) {
  Squares queens(board.fixed.begin(), board.fixed.end());
  std::vector<Squares> found;
  add_queens(board, queens, 0, found);
  return found;
}

Board random_board(std::mt19937_64& random, RuleSet rules) {
  const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
  Board board{1 + below(7), 1 + below(7)};
  board.rules = rules;
  if (below(2) == 0 || is_torus(board)) board.columns = board.rows;
  if (below(2) == 0) board.queens = below(std::min(board.rows, board.columns) + 2);
  const std::vector symmetries{below(symmetry_count(board)),
                               below(2) * below(symmetry_count(board))};
  const auto random_orbit = [&] {
    Squares orbit{{below(board.rows), below(board.columns)}};
    for (int turn = 0; turn < 8; ++turn) orbit.merge(image_of(orbit, symmetries[turn % 2], board));
    return orbit;
  };
  Squares fixed;
  for (int tries = below(2) * below(4); tries > 0; --tries) {
    Squares more = fixed;
    const bool fits = std::ranges::all_of(random_orbit(), [&](Square queen) {
      return is_safe(board, more, queen) && more.insert(queen).second;
    });
    if (fits && std::cmp_less_equal(more.size(), board.queens_wanted())) fixed = more;
  }
  Squares blocked;
  for (int tries = below(2) * below(board.rows + board.columns); tries > 0; --tries)
    blocked.merge(random_orbit());
  board.fixed.assign(fixed.begin(), fixed.end());
  std::ranges::set_difference(blocked, fixed, std::back_inserter(board.blocked));
  return board;
}

}  // namespace

bool attack(const Board& board, Square a, Square b) {
  if (a.row == b.row || a.column == b.column) return true;
  const int lap = is_torus(board) ? board.rows : 0;
  for (const int across :
       {b.column - a.column - lap, b.column - a.column, b.column - a.column + lap}) {
    if (across == b.row - a.row || (across == a.row - b.row && !is_semi(board))) return true;
  }
  return board.rules == RuleSet::superqueen &&
         std::abs(a.row - b.row) + std::abs(a.column - b.column) == 3;
}

std::vector<Board> random_boards(int count, std::uint64_t seed, RuleSet rules) {
  std::mt19937_64 random(seed);
  std::vector<Board> boards(count);
  for (Board& board : boards) board = random_board(random, rules);
  return boards;
}

std::vector<Columns> brute_force_solutions(const Board& board) {
  std::set<Columns> sorted;
  for (const Squares& queens : all_solutions(board)) sorted.insert(columns_of(queens, board.rows));
  return {sorted.begin(), sorted.end()};
}

std::vector<Columns> brute_force_classes(const Board& board) {
  const Squares fixed(board.fixed.begin(), board.fixed.end());
  const Squares blocked(board.blocked.begin(), board.blocked.end());
  std::vector<int> symmetries;
  for (int symmetry = 0; symmetry < symmetry_count(board); ++symmetry) {
    if (is_semi(board) && (symmetry & 1) != (symmetry >> 1 & 1)) continue;
    if (image_of(fixed, symmetry, board) == fixed && image_of(blocked, symmetry, board) == blocked)
      symmetries.push_back(symmetry);
  }
  std::set<Columns> smallest;
  std::set<Columns> seen;
  for (const Squares& queens : all_solutions(board)) {
    if (seen.contains(columns_of(queens, board.rows))) continue;
    std::set<Columns> images;
    for (const int symmetry : symmetries)
      images.insert(columns_of(image_of(queens, symmetry, board), board.rows));
    smallest.insert(*images.begin());
    seen.merge(images);
  }
  return {smallest.begin(), smallest.end()};
}

Columns columns_of(const Placement& placement) {
  Columns columns(placement.rows());
  for (int row = 0; row < placement.rows(); ++row) columns[row] = placement[row];
  return columns;
}

std::string drawn(const Board& board) {
  std::vector<std::string> rows(board.rows, std::string(board.columns, '.'));
  for (const auto [row, column] : board.fixed) rows[row][column] = 'Q';
  for (const auto [row, column] : board.blocked) rows[row][column] = '#';
  std::string text = std::to_string(board.queens_wanted()) + " queens\n";
  for (const std::string& row : rows) (text += row) += '\n';
  return text;
}

}  // namespace nqueens::testing
