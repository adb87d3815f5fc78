// Highway compiles this file once for each instruction set, and picks one at run time. That gives
// it the CPU's own population count.
#include "host/search/sample/simd_darts.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/search/sample/simd_darts.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nqueens::sampling::HWY_NAMESPACE {
namespace {

/// Stands for the square of a row that is left empty.
constexpr Mask kEmpty = 0;

/// The ways to choose `queens` of the rows, and an open square in each. `open_in(i)` gives row i's.
template <class OpenIn>
double ways(int rows, int queens, OpenIn open_in) {
  if (queens < 0 || queens > rows) return 0;
  if (queens == rows) {
    // Twelve counts fit 64 bits, and integers multiply faster.
    double product = 1;
    for (int first = 0; first < rows; first += 12) {
      std::int64_t part = 1;
      for (int i = first; i < std::min(rows, first + 12); ++i) part *= std::popcount(open_in(i));
      product *= static_cast<double>(part);
    }
    return product;
  }
  std::array<double, kMaskBits + 1> with_queens{1};
  for (int i = 0; i < rows; ++i) {
    const double squares = std::popcount(open_in(i));
    for (int placed = queens; placed > 0; --placed)
      with_queens[placed] += squares * with_queens[placed - 1];
  }
  return with_queens[queens];
}

double bound(const DartBoard& board) {
  return ways(board.rows, board.queens, [&](int i) { return board.open[i]; });
}

/// A board whose row with the fewest squares has been moved to the end, to be filled next.
class Branch {
 public:
  explicit Branch(const DartBoard& board) : rest_(board) {
    const int last = --rest_.rows;
    int least = (kMaskBits + 1) * kMaskBits;
    for (int i = 0; i <= last; ++i)
      least = std::min(least, (std::popcount(board.open[i]) * kMaskBits) + i);
    std::swap(rest_.open[least % kMaskBits], rest_.open[last]);
    std::swap(rest_.row[least % kMaskBits], rest_.row[last]);
    for (int i = 0; i < last; ++i)
      distance_[i] = static_cast<std::uint8_t>(std::abs(rest_.row[i] - rest_.row[last]));
  }

  [[nodiscard]] Mask squares() const { return rest_.open[rest_.rows]; }

  [[nodiscard]] double bound_after(Mask square) const {
    return ways(rest_.rows, queens_after(square), [&](int i) { return open_after(square, i); });
  }

  /// The same for any one square, if it attacked nothing.
  [[nodiscard]] double bound_of_each() const {
    return ways(rest_.rows, rest_.queens - 1, [&](int i) { return rest_.open[i]; });
  }

  [[nodiscard]] DartBoard after(Mask square) const {
    DartBoard child = rest_;
    child.queens = queens_after(square);
    for (int i = 0; i < child.rows; ++i) child.open[i] = open_after(square, i);
    if (square != kEmpty)
      child.column_of_row[rest_.row[rest_.rows]] =
          static_cast<std::int8_t>(std::countr_zero(square));
    return child;
  }

  /// Calls `visit(square, bound)` for each child whose bound is not 0.
  template <class Visit>
  void for_each_child(Visit visit) const {
    for (Mask rest = squares();; rest = without_lowest(rest)) {
      const Mask square = rest ^ without_lowest(rest);
      if (const double own = bound_after(square); own > 0) visit(square, own);
      if (square == kEmpty) return;
    }
  }

 private:
  [[nodiscard]] int queens_after(Mask square) const {
    return rest_.queens - (square == kEmpty ? 0 : 1);
  }
  [[nodiscard]] Mask open_after(Mask square, int i) const {
    return rest_.open[i] & ~attacks(square, distance_[i]);
  }

  DartBoard rest_;
  std::array<std::uint8_t, kMaskBits> distance_{};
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
    const Branch branch(board);
    branch.for_each_child([&](Mask square, double own) {
      cover(own, board.queens == 1 && square != kEmpty, [&] { return branch.after(square); });
    });
  }

  void throw_one(DartBoard board, double own_bound) {
    while (board.queens > 0) {
      // The bound is an equal slot for each square, and then what is left for an empty row.
      const Branch branch(board);
      const double slot = branch.bound_of_each();
      double place = own_bound * random_.fraction();
      Mask rest = branch.squares();
      for (; rest != 0 && place >= slot; rest = without_lowest(rest)) place -= slot;
      const Mask square = rest ^ without_lowest(rest);
      own_bound = branch.bound_after(square);
      if (place >= own_bound) return;
      board = branch.after(square);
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
  thrower.cover(bound(board), board.queens == 0, [&] { return board; });
  return thrower.take_hits();
}

std::vector<DartBoard> divided(const DartBoard& board, std::size_t count) {
  std::vector<DartBoard> parts(bound(board) > 0 ? 1 : 0, board);
  for (int depth = 0; depth < board.rows && parts.size() < count; ++depth) {
    for (const DartBoard& part : std::exchange(parts, {})) {
      if (part.queens == 0) {
        parts.push_back(part);
        continue;
      }
      const Branch branch(part);
      branch.for_each_child(
          [&](Mask square, double /*bound*/) { parts.push_back(branch.after(square)); });
    }
  }
  return parts;
}

}  // namespace
}  // namespace nqueens::sampling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::sampling {

HWY_EXPORT(bound);
HWY_EXPORT(divided);
HWY_EXPORT(throw_at);

double bound_of(const DartBoard& board) { return HWY_DYNAMIC_DISPATCH(bound)(board); }

std::vector<DartBoard> divide(const DartBoard& board, std::size_t count) {
  return HWY_DYNAMIC_DISPATCH(divided)(board, count);
}

Hits throw_darts(const DartBoard& board, double rate, Random<HostPhilox> random,
                 const std::stop_token& stop) {
  return HWY_DYNAMIC_DISPATCH(throw_at)(board, rate, random, stop);
}

}  // namespace nqueens::sampling
#endif
