#include "host/engines/constraint/open_squares.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "host/board/rules.hpp"
#include "host/support/stop.hpp"
#include "host/system/memory.hpp"

namespace nqueens::constraint {
namespace {

constexpr double kSharedBytesPerCell = sizeof(CellLines) + (4 * sizeof(Cell));
constexpr double kSearchBytesPerCell = sizeof(Cell) + sizeof(std::uint16_t);

/// Numbers every line of the board, in the order of `LineId`. The checker in host/board/attacks.cpp
/// has its own numbering on purpose: it shares no code with a search.
class BoardLines {
 public:
  explicit BoardLines(const Board& board)
      : rows_(board.rows), sides_(board.rows + board.columns), piece_(piece_of(board.rules)) {}

  [[nodiscard]] int size() const { return 3 * sides_; }

  /// A piece with one diagonal has it twice.
  [[nodiscard]] std::array<int, 4> through(Square square) const {
    const auto [row, column] = square;
    const auto wrapped = [&](int diagonal) { return piece_.wraps ? diagonal % rows_ : diagonal; };
    const int falling = wrapped(rows_ + column - row - 1);
    const int rising = piece_.has_both_diagonals ? wrapped(row + column) : falling;
    return {row, rows_ + column, sides_ + rising, (2 * sides_) + falling};
  }

  /// Repeats a torus's diagonals after its last ones, so that those of a row are consecutive.
  void unwrap(std::vector<std::uint8_t>& by_line) const {
    if (!piece_.wraps) return;
    for (const int first : {sides_, 2 * sides_})
      std::copy_n(&by_line[first], rows_, &by_line[first + rows_]);
  }

 private:
  int rows_;
  int sides_;
  Piece piece_;
};

/// The blocked squares, and any that a fixed queen attacks as a knight.
std::vector<Square> blocked_or_leapt_to(const Board& board) {
  std::vector<Square> squares = board.blocked;
  for (const Square queen : board.fixed) {
    for (const auto [down, across] : kLeaps)
      squares.push_back({queen.row + down, queen.column + across});
  }
  std::erase_if(squares, [&](Square square) { return !is_on(board, square); });
  std::ranges::sort(squares);
  return squares;
}

/// Calls `visit(row, is_open)` for each row that has no fixed queen, with a flag for each column.
template <class Visit>
void for_each_free_row(const Board& board, const Visit& visit) {
  const BoardLines lines(board);
  std::vector<std::uint8_t> is_free(lines.size(), 1);
  for (const Square queen : board.fixed) {
    for (const int line : lines.through(queen)) is_free[line] = 0;
  }
  lines.unwrap(is_free);
  const bool leaps = piece_of(board.rules).leaps;
  const std::vector<Square> with_leaps = leaps ? blocked_or_leapt_to(board) : std::vector<Square>();
  const std::vector<Square>& closed = leaps ? with_leaps : board.blocked;
  std::vector<std::uint8_t> flags(board.columns);
  const std::span is_open(flags);
  for (int row = 0; row < board.rows; ++row) {
    if (is_free[row] == 0) continue;
    // Along a row, the numbers of the columns and of both diagonals go up by one.
    const std::array<int, 4> first = lines.through({row, 0});
    const std::uint8_t* columns = &is_free[first[1]];
    const std::uint8_t* rising = &is_free[first[2]];
    const std::uint8_t* falling = &is_free[first[3]];
    for (std::size_t i = 0; i < is_open.size(); ++i)
      is_open[i] = columns[i] & rising[i] & falling[i];
    for (const Square square : std::ranges::equal_range(closed, row, {}, &Square::row))
      is_open[square.column] = 0;
    visit(row, is_open);
  }
}

void require_memory_for_cells(std::size_t cells, int searches) {
  require_memory(
      (kSharedBytesPerCell + (kSearchBytesPerCell * searches)) * static_cast<double>(cells),
      searches == 1 ? "an exhaustive search of this board"
                    : fmt::format("an exhaustive search of this board on {} threads", searches));
}

}  // namespace

CellArray uninitialised_cells(std::size_t size) {
  return std::make_unique_for_overwrite<Cell[]>(size);  // NOLINT(modernize-avoid-c-arrays)
}

void require_memory_for_search(const Board& board, int searches) {
  std::size_t cells = 0;
  for_each_free_row(board, [&](int /*row*/, std::span<const std::uint8_t> is_open) {
    cells += std::accumulate(is_open.begin(), is_open.end(), 0);
  });
  require_memory_for_cells(cells, searches);
}

OpenSquares::OpenSquares(const Board& board, const std::stop_token& stop)
    : queens_missing_(board.queens_wanted() - static_cast<int>(board.fixed.size())),
      leaps_(piece_of(board.rules).leaps) {
  const BoardLines lines(board);
  const auto for_each_open_square = [&](const auto& visit) {
    for_each_free_row(board, [&](int row, std::span<const std::uint8_t> is_open) {
      throw_if_stopped(stop);
      for (int column = 0; column < board.columns; ++column) {
        if (is_open[column] != 0) visit(lines.through({row, column}));
      }
    });
  };
  std::vector<std::size_t> cells_on(lines.size());
  std::size_t cells = 0;
  for_each_open_square([&](const std::array<int, 4>& own) {
    for (const int line : own) ++cells_on[line];
    ++cells;
  });
  require_memory_for_cells(cells, 1);

  std::vector<std::uint16_t> id_of(cells_on.size());
  line_start_.push_back(0);
  for (int line = 0; std::cmp_less(line, cells_on.size()); ++line) {
    if (cells_on[line] == 0) continue;
    id_of[line] = static_cast<std::uint16_t>(line_start_.size() - 1);
    line_start_.push_back(line_start_.back() + cells_on[line]);
    if (line < board.rows) {
      board_index_.push_back(line);
      ++rows_;
    } else if (line < board.rows + board.columns) {
      board_index_.push_back(line - board.rows);
    }
  }

  lines_of_.reserve(cells);
  cells_ = uninitialised_cells(4 * cells);
  std::vector<std::size_t> next = line_start_;
  for_each_open_square([&](const std::array<int, 4>& own) {
    for (const int line : own) cells_[next[id_of[line]]++] = size();
    lines_of_.push_back({id_of[own[0]], id_of[own[1]], id_of[own[2]], id_of[own[3]]});
  });
}

std::optional<Cell> OpenSquares::cell_at(Square square) const {
  // The rows' lists come first, and together they hold every cell in order.
  const std::span all(cells_.get(), size());
  const auto found =
      std::ranges::lower_bound(all, square, {}, [this](Cell cell) { return square_of(cell); });
  return found != all.end() && square_of(*found) == square ? std::optional(*found) : std::nullopt;
}

}  // namespace nqueens::constraint
