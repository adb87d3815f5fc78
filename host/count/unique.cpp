#include "host/count/unique.hpp"

#include <bit>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "host/board/rules.hpp"
#include "host/engines/constraint/symmetric.hpp"
#include "nqueens/detail/bits.hpp"

namespace nqueens {
namespace {

using detail::bit;
using detail::Mask;

/// The rows, columns and diagonals that a set of queens attacks, one bit for each.
struct AttackedLines {
  Mask rows = 0;
  Mask columns = 0;
  std::uint64_t sums = 0;         ///< Bit row + column.
  std::uint64_t differences = 0;  ///< Bit column - row + size - 1.

  [[nodiscard]] AttackedLines with(const AttackedLines& other) const {
    return {rows | other.rows, columns | other.columns, sums | other.sums,
            differences | other.differences};
  }
};

/// Places queens one orbit at a time: a square together with its images under the rotation. The
/// placed queens are then always symmetric, so if one square of an orbit is safe from them, all
/// are.
class SymmetricSearch {
 public:
  SymmetricSearch(Rotation rotation, int size, std::stop_token stop)
      : size_(size), stop_(std::move(stop)) {
    for (int row = 0; row < size; ++row) {
      for (int column = 0; column < size; ++column) orbits_.push_back(orbit(rotation, row, column));
    }
  }

  [[nodiscard]] Uint128 count(const AttackedLines& taken) const {
    // Only the top half needs searching, since each of its empty rows has an image in the bottom
    // half. The most central row goes first.
    const Mask empty_rows = ~taken.rows & detail::low_bits((size_ + 1) / 2);
    if (empty_rows == 0) return 1;
    if (stop_.stop_requested()) return 0;
    const int row = detail::kMaskBits - 1 - std::countl_zero(empty_rows);
    Uint128 solutions = 0;
    for (Mask open = open_squares(taken, row); open != 0; open = detail::without_lowest(open)) {
      const std::optional<AttackedLines>& queens = orbits_[(row * size_) + std::countr_zero(open)];
      if (queens) solutions += count(taken.with(*queens));
    }
    return solutions;
  }

 private:
  [[nodiscard]] Mask open_squares(const AttackedLines& taken, int row) const {
    // Each shift moves the diagonal through (row, column) to bit `column`.
    const auto diagonals = taken.sums >> row | taken.differences >> (size_ - 1 - row);
    return detail::low_bits(size_) & ~(taken.columns | static_cast<Mask>(diagonals));
  }

  /// The lines of a queen on this square and of its images. Nothing if they attack each other.
  [[nodiscard]] std::optional<AttackedLines> orbit(Rotation rotation, int row, int column) const {
    const std::pair start{row, column};
    const int last = size_ - 1;
    AttackedLines lines;
    while (true) {
      if ((lines.rows & bit(row)) != 0 || (open_squares(lines, row) & bit(column)) == 0) return {};
      lines = lines.with({bit(row), bit(column), std::uint64_t{1} << (row + column),
                          std::uint64_t{1} << (column - row + last)});
      std::tie(row, column) = rotation == Rotation::half_turn ? std::pair{last - row, last - column}
                                                              : std::pair{column, last - row};
      if (std::pair{row, column} == start) return lines;
    }
  }

  int size_;
  std::stop_token stop_;
  std::vector<std::optional<AttackedLines>> orbits_;
};

}  // namespace

Uint128 count_unchanged_by(Rotation rotation, int size, const std::stop_token& stop) {
  return SymmetricSearch(rotation, size, stop).count({});
}

Uint128 count_unique(const Board& board, Uint128 all_solutions, const std::stop_token& stop) {
  const std::vector<Symmetry> symmetries = symmetries_of(board);
  Uint128 unchanged = all_solutions;
  for (const Symmetry symmetry : std::span(symmetries).subspan(1)) {
    const bool is_rotation = symmetry.transposes == (symmetry.flips != symmetry.mirrors);
    if (is_rotation && is_plain(board)) {
      unchanged += count_unchanged_by(
          symmetry.transposes ? Rotation::quarter_turn : Rotation::half_turn, board.rows, stop);
    } else if (is_rotation || board.queens_wanted() <= 1) {
      // A queen attacks its own mirror image, so only a solution of at most one queen can be
      // unchanged by a reflection.
      unchanged += constraint::count_unchanged_by(symmetry, board, stop);
    }
  }
  return unchanged / symmetries.size();
}

}  // namespace nqueens
