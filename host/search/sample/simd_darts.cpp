// Highway compiles this file once for each instruction set, and picks one at run time. That gives
// it the CPU's own population count.
#include "host/search/sample/simd_darts.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/search/sample/simd_darts.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nqueens::sampling::HWY_NAMESPACE {
namespace {

/// The bound of Huber and Law on a permanent is the product of this over the columns' numbers of
/// ones.
const std::array<double, (2 * kMaskBits) + 1> kFactors = []() noexcept {
  std::array<double, (2 * kMaskBits) + 1> factors{};
  for (std::size_t ones = 1; ones < factors.size(); ++ones) {
    const auto r = static_cast<double>(ones);
    factors[ones] = (r + (std::log(r) / 2) + std::numbers::e - 1) / std::numbers::e;
  }
  return factors;
}();

/// `open_in(i)` gives each column's squares. Solutions are at most the permanent of those, once
/// dummy rows have been added for the spare columns, and dummy columns for the spare rows. If there
/// are many of either, it is tighter to count the ways to choose a square in each of `queens`
/// columns.
template <class OpenIn>
HWY_INLINE double bound(int queens, int rows, int columns, OpenIn open_in) {
  if (queens < 0 || queens > rows || queens > columns) return 0;
  if (queens == 0) return 1;
  const int spare = columns - queens;
  double permanent = 1;
  for (int i = 0; i < columns; ++i) permanent *= kFactors[std::popcount(open_in(i)) + spare];
  if (spare == 0 && rows == queens) return permanent;
  for (int i = 0; i < spare; ++i) permanent /= kFactors[spare];
  for (int i = 1; i <= rows - queens; ++i) permanent *= kFactors[rows] / i;
  std::array<double, kMaskBits + 1> ways{1};
  for (int i = 0; i < columns; ++i) {
    const double squares = std::popcount(open_in(i));
    for (int placed = std::min(queens, i + 1); placed >= std::max(1, i + 1 - spare); --placed)
      ways[placed] += squares * ways[placed - 1];
  }
  return std::min(permanent, ways[queens]);
}

double board_bound(const DartBoard& board) {
  return bound(board.queens, board.rows, board.columns, [&](int i) { return board.open[i]; });
}

/// A child of a board: its next row has a queen in the i-th column, or none if i is
/// `board.columns`.
class Child {
 public:
  HWY_INLINE Child(const DartBoard& board, int i)
      : board_(&board),
        index_(i),
        row_(bit(board.row[board.rows - 1])),
        placed_(i < board.columns ? 1 : 0) {}

  [[nodiscard]] HWY_INLINE double own_bound() const {
    if (placed_ == 1 && (board_->open[index_] & row_) == 0) return 0;
    return bound(board_->queens - placed_, board_->rows - 1, board_->columns - placed_,
                 [this](int i) HWY_ATTR { return open_in(i); });
  }

  [[nodiscard]] bool is_solution() const { return board_->queens == placed_; }

  [[nodiscard]] DartBoard board() const {
    DartBoard child = *board_;
    child.queens -= placed_;
    child.columns -= placed_;
    --child.rows;
    for (int i = 0; i < child.columns; ++i) child.open[i] = open_in(i);
    if (placed_ == 0) return child;
    child.column_of_row[child.row[child.rows]] = static_cast<std::int8_t>(child.column[index_]);
    child.column[index_] = child.column[child.columns];
    return child;
  }

 private:
  /// The last column takes the place of the queen's.
  [[nodiscard]] HWY_INLINE Mask open_in(int i) const {
    if (placed_ == 0) return board_->open[i] & ~row_;
    const int from = i == index_ ? board_->columns - 1 : i;
    return board_->open[from] &
           ~attacks(row_, std::abs(board_->column[from] - board_->column[index_]));
  }

  const DartBoard* board_;
  int index_;
  Mask row_;
  int placed_;
};

class Thrower {
 public:
  Thrower(double rate, Random<HostPhilox> random, const std::stop_token& stop)
      : rate_(rate), random_(random), stop_(&stop), to_next_dart_(gap()) {}

  /// `make()` gives the position, which most of the time is not needed.
  template <class Make>
  void cover(double own_bound, bool is_solution, Make make) {
    if (rate_ * own_bound > kMaxDarts && !is_solution) {
      expand(make());
      return;
    }
    hits_.may_have_solutions = true;
    to_next_dart_ -= rate_ * own_bound;
    if (to_next_dart_ >= 0) return;
    for (const DartBoard board = make(); to_next_dart_ < 0; to_next_dart_ += gap())
      throw_one(board, own_bound);
  }

  Hits take_hits() { return std::move(hits_); }

 private:
  static constexpr double kMaxDarts = 1;

  double gap() { return -std::log(random_.fraction()); }

  void expand(const DartBoard& board) {
    if (stop_->stop_requested()) return;
    for (int i = 0; i <= board.columns; ++i) {
      const Child child(board, i);
      if (const double own = child.own_bound(); own > 0)
        cover(own, child.is_solution(), [&] { return child.board(); });
    }
  }

  void throw_one(DartBoard board, double own_bound) {
    while (board.queens > 0) {
      double place = own_bound * random_.fraction();
      int i = 0;
      for (; i <= board.columns; ++i) {
        own_bound = Child(board, i).own_bound();
        if (place < own_bound) break;
        place -= own_bound;
      }
      if (i > board.columns) return;
      board = Child(board, i).board();
    }
    hits_.solutions.push_back(board.column_of_row);
  }

  double rate_;
  Random<HostPhilox> random_;
  const std::stop_token* stop_;
  double to_next_dart_;
  Hits hits_;
};

Hits throw_at(const DartBoard& board, double rate, Random<HostPhilox> random,
              const std::stop_token& stop) {
  Thrower thrower(rate, random, stop);
  thrower.cover(board_bound(board), board.queens == 0, [&] { return board; });
  return thrower.take_hits();
}

std::vector<DartBoard> divided(const DartBoard& board, std::size_t count) {
  std::vector<DartBoard> parts(board_bound(board) > 0 ? 1 : 0, board);
  for (int depth = 0; depth < board.rows && parts.size() < count; ++depth) {
    for (const DartBoard& part : std::exchange(parts, {})) {
      if (part.queens == 0) {
        parts.push_back(part);
        continue;
      }
      for (int i = 0; i <= part.columns; ++i) {
        if (const Child child(part, i); child.own_bound() > 0) parts.push_back(child.board());
      }
    }
  }
  return parts;
}

}  // namespace
}  // namespace nqueens::sampling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::sampling {

HWY_EXPORT(board_bound);
HWY_EXPORT(divided);
HWY_EXPORT(throw_at);

double bound_of(const DartBoard& board) { return HWY_DYNAMIC_DISPATCH(board_bound)(board); }

std::vector<DartBoard> divide(const DartBoard& board, std::size_t count) {
  return HWY_DYNAMIC_DISPATCH(divided)(board, count);
}

Hits throw_darts(const DartBoard& board, double rate, Random<HostPhilox> random,
                 const std::stop_token& stop) {
  return HWY_DYNAMIC_DISPATCH(throw_at)(board, rate, random, stop);
}

}  // namespace nqueens::sampling
#endif
