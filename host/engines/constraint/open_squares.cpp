#include "host/engines/constraint/open_squares.hpp"

#include <algorithm>
#include <utility>

#include "host/system/memory.hpp"

namespace nqueens::constraint {
namespace {

/// The memory for a cell in `OpenSquares` and in one search.
constexpr double kBytesPerCell = 48;

/// Numbers every line of the board, in the order of `LineId`. The checker in host/board/attacks.cpp
/// has its own numbering on purpose: it shares no code with a search.
class BoardLines {
 public:
  explicit BoardLines(const Board& board) : rows_(board.rows), sides_(board.rows + board.columns) {}

  [[nodiscard]] int size() const { return 3 * sides_; }

  [[nodiscard]] std::array<int, 4> through(Square square) const {
    const auto [row, column] = square;
    return {row, rows_ + column, sides_ + row + column, (2 * sides_) + rows_ + column - row - 1};
  }

 private:
  int rows_;
  int sides_;
};

template <class Visit>
void for_each_open_square(const Board& board, const Visit& visit) {
  const BoardLines lines(board);
  std::vector<std::uint8_t> taken(lines.size());
  for (const Square queen : board.fixed) {
    for (const int line : lines.through(queen)) taken[line] = 1;
  }
  auto blocked = board.blocked.begin();
  for (int row = 0; row < board.rows; ++row) {
    for (Square square{row, 0}; taken[row] == 0 && square.column < board.columns; ++square.column) {
      while (blocked != board.blocked.end() && *blocked < square) ++blocked;
      if (blocked != board.blocked.end() && *blocked == square) continue;
      const std::array<int, 4> own = lines.through(square);
      if ((taken[own[1]] | taken[own[2]] | taken[own[3]]) == 0) visit(own);
    }
  }
}

}  // namespace

OpenSquares::OpenSquares(const Board& board)
    : queens_missing_(board.queens_wanted() - static_cast<int>(board.fixed.size())) {
  std::vector<std::size_t> cells_on(BoardLines(board).size());
  std::size_t cells = 0;
  for_each_open_square(board, [&](const std::array<int, 4>& lines) {
    for (const int line : lines) ++cells_on[line];
    ++cells;
  });
  require_memory(kBytesPerCell * static_cast<double>(cells), "an exhaustive search of this board");

  std::vector<LineId> id_of(cells_on.size());
  line_start_.push_back(0);
  for (int line = 0; std::cmp_less(line, cells_on.size()); ++line) {
    if (cells_on[line] == 0) continue;
    id_of[line] = static_cast<LineId>(line_start_.size() - 1);
    line_start_.push_back(line_start_.back() + cells_on[line]);
    if (line < board.rows) {
      board_index_.push_back(line);
      ++rows_;
    } else if (line < board.rows + board.columns) {
      board_index_.push_back(line - board.rows);
    }
  }

  lines_of_.reserve(cells);
  cells_.resize(4 * cells);
  std::vector<std::size_t> next = line_start_;
  for_each_open_square(board, [&](const std::array<int, 4>& lines) {
    for (const int line : lines) cells_[next[id_of[line]]++] = size();
    lines_of_.push_back({id_of[lines[0]], id_of[lines[1]], id_of[lines[2]], id_of[lines[3]]});
  });
}

std::optional<Cell> OpenSquares::cell_at(Square square) const {
  // The rows' lists come first, and together they hold every cell in order.
  const std::span all(cells_.data(), size());
  const auto found =
      std::ranges::lower_bound(all, square, {}, [this](Cell cell) { return square_of(cell); });
  return found != all.end() && square_of(*found) == square ? std::optional(*found) : std::nullopt;
}

}  // namespace nqueens::constraint
