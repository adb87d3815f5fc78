#include "host/engines/backtrack/torus_openings.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <numeric>
#include <utility>
#include <vector>

namespace nqueens::backtrack {
namespace {

constexpr int kOpeningQueens = 5;

/// Takes (row, column) to (m[0] row + m[1] column, m[2] row + m[3] column).
using Matrix = std::array<int, 4>;

/// Along a line, `row` x its row + `column` x its column is constant.
constexpr std::array<Square, 4> kLineForms{{{1, 0}, {0, 1}, {1, -1}, {1, 1}}};

/// The matrices that take each direction of attack to another. One of each pair of opposites is
/// enough, since -1 is a multiplier.
std::vector<Matrix> shears_of(const Piece& piece) {
  const auto forms = std::span(kLineForms).first(piece.has_both_diagonals ? 4 : 3);
  std::vector<Matrix> shears;
  for (const Square first : forms) {
    for (const Square second : forms) {
      for (const int sign : {1, -1}) {
        const Matrix m{first.row, first.column, sign * second.row, sign * second.column};
        const auto is_kept = [&](Square form) {
          const Square image{(form.row * m[0]) + (form.column * m[2]),
                             (form.row * m[1]) + (form.column * m[3])};
          return std::ranges::any_of(forms, [&](Square other) {
            return other.row * image.column == other.column * image.row;
          });
        };
        if (first != second && std::ranges::all_of(forms, is_kept)) shears.push_back(m);
      }
    }
  }
  return shears;
}

/// Gives sets of squares the same key if, and only if, a symmetry takes one to the other.
class Likeness {
 public:
  using Key = std::array<int, kOpeningQueens>;

  Likeness(const Piece& piece, int size) : size_(size), to_least_(std::size_t{1} * size * size) {
    for (const Matrix& shear : shears_of(piece)) {
      for (int by = 1; by < size; ++by) {
        if (std::gcd(by, size) == 1)
          maps_.push_back({by * shear[0], by * shear[1], by * shear[2], by * shear[3]});
      }
    }
  }

  /// The least image that has a square at the origin, and another as near to the origin as it can
  /// come.
  [[nodiscard]] Key key_of(const std::vector<Square>& squares) {
    Key least;
    least.fill(size_ * size_);
    for (const Square origin : squares) {
      for (const Square other : squares) {
        if (other == origin) continue;
        for (const Matrix& map : maps_to_least(origin, other)) {
          Key key{};
          std::ranges::transform(squares, key.begin(),
                                 [&](Square square) { return image(map, origin, square); });
          std::ranges::sort(key);
          least = std::min(least, key);
        }
      }
    }
    return least;
  }

 private:
  /// The number of the square that `map` takes `square` to, once `origin` has been shifted to (0,
  /// 0).
  [[nodiscard]] int image(const Matrix& map, Square origin, Square square) const {
    const auto line = [&](int by_row, int by_column) {
      return ((by_row * (square.row - origin.row)) + (by_column * (square.column - origin.column)) +
              (2 * size_ * size_)) %
             size_;
    };
    return (line(map[0], map[1]) * size_) + line(map[2], map[3]);
  }

  const std::vector<Matrix>& maps_to_least(Square origin, Square square) {
    std::vector<Matrix>& found = to_least_[image({1, 0, 0, 1}, origin, square)];
    if (!found.empty()) return found;
    int least = size_ * size_;
    for (const Matrix& map : maps_) {
      const int own = image(map, origin, square);
      if (own < least) found.clear();
      least = std::min(least, own);
      if (own == least) found.push_back(map);
    }
    return found;
  }

  int size_;
  std::vector<Matrix> maps_;  ///< The symmetries that keep (0, 0).
  std::vector<std::vector<Matrix>> to_least_;
};

struct TorusOpening {
  std::vector<Square> queens;
  int weight = 1;

  [[nodiscard]] Position on(Position position) const {
    for (const auto [row, column] : queens) position.place({Axis::rows, row}, column);
    return position;
  }
};

}  // namespace

Openings torus_openings(const Board& board) {
  const int size = board.rows;
  // On a small torus, more would take longer than the count.
  const int depth = size > 15 ? kOpeningQueens : std::min(size, 3);
  const int spaced = std::gcd(size, size % depth == 0 ? depth : 3);
  const Position root(board);
  Likeness likeness(root.piece(), size);
  std::vector<TorusOpening> openings(1);
  for (int i = 0; i < depth; ++i) {
    const int row = (i % spaced * (size / spaced)) + (i / spaced);
    std::map<Likeness::Key, std::size_t> index_of;
    for (const TorusOpening& parent : std::exchange(openings, {})) {
      for (WideMask open = parent.on(root).open({Axis::rows, row}); open != 0;
           open = without_lowest(open)) {
        std::vector<Square> queens = parent.queens;
        queens.push_back({row, std::countr_zero(open)});
        const auto [entry, is_new] = index_of.try_emplace(likeness.key_of(queens), openings.size());
        if (is_new) openings.push_back({std::move(queens), 0});
        openings[entry->second].weight += parent.weight;
      }
    }
  }
  const std::uint64_t count = openings.size();
  return {count, [root, openings = std::move(openings)](std::uint64_t number) {
            return Unit{openings[number].on(root), openings[number].weight};
          }};
}

}  // namespace nqueens::backtrack
