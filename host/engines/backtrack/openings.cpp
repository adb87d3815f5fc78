#include "host/engines/backtrack/openings.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "host/board/rules.hpp"
#include "host/board/symmetry.hpp"
#include "host/engines/backtrack/crosses.hpp"
#include "host/engines/backtrack/torus_openings.hpp"

namespace nqueens::backtrack {
namespace {

constexpr auto kBinomials = [] {
  std::array<std::array<std::uint64_t, kWideMaskBits + 1>, kWideMaskBits + 1> choose{};
  for (int n = 0; n <= kWideMaskBits; ++n) {
    choose[n][0] = 1;
    for (int k = 1; k <= n; ++k) choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
  }
  return choose;
}();

/// The openings of a board with fewer queens than rows. Crosses would not help here, since most
/// solutions may have no queen on the middle lines.
///
/// An opening is a set of rows that get queens. If the board has mirror symmetry, one row's queen
/// is also confined to the left half, with twice the weight, or else to the centre column.
///
/// On an empty board over 32 a side, the set must include the top row, and stands for each way to
/// slide it down.
class RowChoices {
 public:
  RowChoices(const Board& board, const std::vector<Symmetry>& symmetries)
      : root_(board),
        missing_(board.queens_wanted() - root_.queens()),
        slides_(!fits_masks(board) && is_empty(board) && missing_ > 0) {
    for (const Symmetry symmetry : symmetries) {
      reverses_rows_ = reverses_rows_ || (symmetry.flips && !symmetry.transposes);
      mirrors_ = mirrors_ || (symmetry == kMirror && missing_ > 0);
    }
    sides_ = mirrors_ && board.columns % 2 == 1 ? 2 : 1;
  }

  [[nodiscard]] std::uint64_t size() const {
    return (kBinomials[count_bits(root_.unfilled(Axis::rows))][missing_] - first_rank()) * sides_;
  }

  std::optional<Unit> operator()(std::uint64_t number) const {
    const WideMask empty = empty_rows(first_rank() + (number / sides_));
    const int rows = root_.lines(Axis::rows);
    const auto span =
        static_cast<int>(slides_ ? std::bit_width(~empty & wide_low_bits(rows)) : rows);
    const WideMask pattern = empty & wide_low_bits(span);
    const WideMask image = reverses_rows_ ? mirrored(pattern, span) : pattern;
    if (image < pattern) return std::nullopt;
    Unit unit{root_, (image == pattern ? 1 : 2) * (rows - span + 1)};
    for (WideMask rest = empty; rest != 0; rest = without_lowest(rest)) {
      unit.position.leave_row_empty(std::countr_zero(rest));
    }
    if (mirrors_) keep_one_side(unit, number % sides_ == 1);
    return unit;
  }

 private:
  /// The combinations before this one leave the top row empty.
  [[nodiscard]] std::uint64_t first_rank() const {
    return slides_ ? kBinomials[root_.lines(Axis::rows) - 1][missing_] : 0;
  }

  /// The rows left empty by combination number `rank`. With one queen for three rows, ranks 0, 1
  /// and 2 give it to rows 2, 1 and 0.
  [[nodiscard]] WideMask empty_rows(std::uint64_t rank) const {
    WideMask empty = 0;
    int missing = missing_;
    for (WideMask rows = root_.unfilled(Axis::rows); rows != 0; rows = without_lowest(rows)) {
      const std::uint64_t without_this_row = kBinomials[count_bits(rows) - 1][missing];
      if (rank < without_this_row) {
        empty |= wide_bit(std::countr_zero(rows));
      } else {
        rank -= without_this_row;
        --missing;
      }
    }
    return empty;
  }

  static void keep_one_side(Unit& unit, bool on_centre) {
    const int half = unit.position.lines(Axis::columns) / 2;
    const Line row = unit.position.tightest_line();
    unit.position.close(
        row, unit.position.open(row) & ~(on_centre ? wide_bit(half) : wide_bit(half) - 1));
    if (!on_centre) unit.weight *= 2;
  }

  Position root_;
  int missing_;  ///< Queens still to place.
  bool slides_;
  bool reverses_rows_ = false;
  bool mirrors_ = false;
  std::uint64_t sides_ = 1;  ///< Openings for each set of rows: 2 if the centre column needs one.
};

}  // namespace

Openings openings_of(const Board& board) {
  if (board.rows > board.columns) return openings_of(transposed(board));
  if (board.queens_wanted() > board.rows || is_impossible_torus(board)) return {};
  if (piece_of(board.rules).wraps && is_empty(board) && is_full_square(board))
    return torus_openings(board);
  const std::vector<Symmetry> symmetries = symmetries_of(board);
  if (board.queens_wanted() < board.rows) {
    const RowChoices choices(board, symmetries);
    return {choices.size(), choices};
  }
  const Position root(board);
  std::vector<Cross> crosses = distinct_crosses(root, symmetries);
  const std::uint64_t size = crosses.size();
  return {size, [root, crosses = std::move(crosses)](std::uint64_t number) {
            return Unit{position_of(crosses[number], root), crosses[number].orbit_size};
          }};
}

}  // namespace nqueens::backtrack
