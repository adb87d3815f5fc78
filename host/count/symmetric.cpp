#include "host/count/symmetric.hpp"

#include <array>
#include <bit>
#include <optional>
#include <utility>
#include <vector>

#include "host/board/rules.hpp"
#include "host/count/run.hpp"
#include "host/engines/constraint/symmetric.hpp"
#include "host/engines/transfer/column_sweep.hpp"
#include "host/support/stride_permutation.hpp"
#include "host/system/resources.hpp"
#include "host_device/bits.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

/// Counts the quarter-turn solutions of a plain board of N = 4k or 4k + 1.
///
/// Four queens that turn into each other take the rows and columns at two distances, a and b, from
/// the centre, and the diagonals at a + b and b - a. Their mirror images take the same lines. So
/// this pairs up the distances, with no sum or difference repeated, and each pair doubles the
/// count. The distances are numbered from 0, outwards.
class QuarterTurnSearch {
 public:
  explicit QuarterTurnSearch(int size) : distances_(size / 2), sum_offset_(1 + (size % 2)) {}

  /// A unit gives the partners of the first few distances, as the digits of a number.
  [[nodiscard]] std::uint64_t units() const {
    std::uint64_t units = 1;
    for (int digit = 0; digit < unit_digits(); ++digit) units *= distances_;
    return units;
  }

  [[nodiscard]] Uint128 count_unit(std::uint64_t unit, const std::stop_token& stop) const {
    Lines lines{low_bits(distances_)};
    for (int digit = 0; digit < unit_digits(); ++digit, unit /= distances_) {
      const auto partner = static_cast<int>(unit % distances_);
      if ((partners(lines) & bit(partner)) == 0) return 0;
      lines = paired(lines, partner);
    }
    return Uint128{count(lines, (distances_ / 2) - unit_digits(), stop)} << (distances_ / 2);
  }

 private:
  struct Lines {
    Mask free = 0;  ///< Distances.
    WideMask diagonals = 0;
  };

  [[nodiscard]] int unit_digits() const { return distances_ / 6; }

  /// Those that the first free distance may take.
  [[nodiscard]] Mask partners(Lines lines) const {
    const int own = std::countr_zero(lines.free);
    return without_lowest(lines.free) &
           ~static_cast<Mask>(lines.diagonals >> (own + sum_offset_) | lines.diagonals << own);
  }

  [[nodiscard]] Lines paired(Lines lines, int partner) const {
    const int own = std::countr_zero(lines.free);
    return {without_lowest(lines.free) ^ bit(partner),
            lines.diagonals | wide_bit(own + partner + sum_offset_) | wide_bit(partner - own)};
  }

  [[nodiscard]] std::uint64_t count(Lines lines, int pairs, const std::stop_token& stop) const {
    constexpr int kPairsWithoutStopCheck = 6;
    if (pairs <= 1) return pairs == 0 || partners(lines) != 0 ? 1 : 0;
    if (pairs > kPairsWithoutStopCheck && stop.stop_requested()) return 0;
    std::uint64_t pairings = 0;
    for (Mask open = partners(lines); open != 0; open = without_lowest(open))
      pairings += count(paired(lines, std::countr_zero(open)), pairs - 1, stop);
    return pairings;
  }

  int distances_;
  int sum_offset_;
};

SymmetricCount count_quarter_turns(int size, const Resources& resources, const Control& control) {
  if (size % 4 > 1) return {{1, 0}, 1};
  const QuarterTurnSearch search(size);
  const std::uint64_t units = search.units();
  CountBatch count_batch = [&search, scrambled = StridePermutation(units)](
                               UnitRange batch, const std::stop_token& stop) {
    Uint128 solutions = 0;
    for (std::uint64_t unit = batch.first; unit < end_of(batch); ++unit) {
      solutions += search.count_unit(scrambled(unit), stop);
    }
    return solutions;
  };
  constexpr int kMinSizeForThreads = 36;
  if (size < kMinSizeForThreads) return {{units, count_batch({0, units}, {})}, units};
  Plan plan{.make_cpu_counter = [&] { return count_batch; }};
  plan.workers = cpu_workers(threads_for(units, resources), plan.make_cpu_counter);
  return {run_plan(std::move(plan), std::array{UnitRange{0, units}}, control), units};
}

/// A symmetric solution has every image of a fixed queen, and avoids every image of a blocked
/// square. Returns the board with those images added, or nothing if it can have no solution.
std::optional<Board> with_images(Board board, Symmetry turn) {
  for (std::vector<Square>* squares : {&board.fixed, &board.blocked}) {
    // The list grows as it is read, which adds each square's images under one, two and three turns.
    for (std::size_t at = 0, end = 3 * squares->size(); at < end; ++at) {
      squares->push_back(turn.image((*squares)[at], board.rows, board.columns));
    }
  }
  try {
    return checked(std::move(board));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

SymmetricCount count_unchanged_by(Rotation rotation, const Board& board, const Resources& resources,
                                  const Control& control) {
  if (is_plain(board) && rotation == Rotation::quarter_turn)
    return count_quarter_turns(board.rows, resources, control);
  const Symmetry turn{.transposes = rotation == Rotation::quarter_turn,
                      .flips = rotation == Rotation::half_turn,
                      .mirrors = true};
  const std::optional<Board> symmetric = with_images(board, turn);
  Uint128 solutions = 0;
  if (symmetric && rotation == Rotation::half_turn && is_narrow(board)) {
    solutions = transfer::count_unchanged_by_half_turn(*symmetric, control.stop);
  } else if (symmetric) {
    solutions = constraint::count_unchanged_by(turn, *symmetric, control.stop);
  }
  return {control.stop.stop_requested() ? WorkTotals{} : WorkTotals{1, solutions}, 1};
}

}  // namespace nqueens
