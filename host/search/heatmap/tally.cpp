// The exact heat map. It enumerates the backtrack engine's units, each of which stands for its
// images under the board's symmetries, and then spreads the tallies over those images.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <vector>

#include "host/board/symmetry.hpp"
#include "host/engines/backtrack/prefixes.hpp"
#include "host/search/heatmap/maps.hpp"
#include "host/search/list/simd_enumerate.hpp"
#include "host/support/progress_reporter.hpp"
#include "host/support/stop.hpp"
#include "host/support/thread_pool.hpp"

namespace nqueens::heat {
namespace {

/// One thread's tallies.
class alignas(64) Tally {
 public:
  /// Adds the position's solutions, `weight` times each.
  void add(const Position& position, std::uint64_t weight, const std::stop_token& stop) {
    const int rows_left = count_bits(position.unfilled(Axis::rows));
    if (rows_left == 0) {
      add_placed(position, weight);
    } else if (rows_left < 2 || rows_left > kMaxRows || !add_enumerated(position, weight)) {
      const Line line = position.tightest_line();
      for (WideMask open = position.open(line); open != 0 && !stop.stop_requested();
           open = without_lowest(open)) {
        Position next = position;
        next.place(line, std::countr_zero(open));
        add(next, weight, stop);
      }
    }
  }

  std::uint64_t solutions = 0;
  std::array<std::array<std::uint64_t, kMaskBits>, kMaskBits> squares{};

 private:
  /// With more, the levels of the enumeration would leave the cache.
  static constexpr int kMaxRows = 13;

  void add_placed(const Position& position, std::uint64_t count) {
    solutions += count;
    for (int row = 0; row < position.lines(Axis::rows); ++row) {
      const WideMask open = position.open({Axis::rows, row});
      if (position.is_filled({Axis::rows, row}) && open != 0)
        squares[row][std::countr_zero(open)] += count;
    }
  }

  /// Returns false, and adds nothing, if there are too many nodes to hold.
  bool add_enumerated(const Position& position, std::uint64_t weight) {
    backtrack::Side side;
    const Shape shape = backtrack::cheapest_shape(position, &side);
    if (listing::enumerate_in_any_order(shape, groups_) == 0) return false;
    // By the shape's rows, from its last.
    std::array<std::array<std::uint32_t, kMaskBits>, kMaxRows> own{};
    std::uint64_t count = 0;
    for (auto [path, last_row] : groups_) {
      std::uint32_t size = 0;
      for (; last_row != 0; last_row = without_lowest(last_row), ++size)
        ++own[0][std::countr_zero(last_row)];
      for (int row = 1; row < shape.rows; ++row, path >>= listing::kColumnBits)
        own[row][path % kMaskBits] += size;
      count += size;
    }
    WideMask lines = position.unfilled(side.axis);
    for (int i = 0; lines != 0; ++i, lines = without_lowest(lines)) {
      const int line = std::countr_zero(lines);
      for (int square = 0; square < kMaskBits; ++square) {
        (side.axis == Axis::rows ? squares[line][square] : squares[square][line]) +=
            weight * own[side.upwards ? i : shape.rows - 1 - i][square];
      }
    }
    add_placed(position, weight * count);
    return true;
  }

  std::vector<listing::SolutionGroup> groups_;
};

}  // namespace

HeatmapResult tally_units(const Board& board, int threads, std::optional<double> seconds,
                          const Control& control) {
  const backtrack::Units units(board);
  const TimedStop stop(control.stop, seconds);
  std::vector<Tally> tallies(threads);
  std::atomic<std::uint64_t> done = 0;
  ProgressReporter progress(control, units.size());
  const Stopwatch watch;
  try {
    ThreadPool(threads).run(units.size(), [&](std::size_t number, std::size_t thread) {
      if (const auto unit = units[number])
        tallies[thread].add(unit->position, unit->weight, stop.token());
      throw_if_stopped(stop.token());
      const double share = static_cast<double>(++done) / static_cast<double>(units.size());
      // The units are in a scrambled order, so a twentieth of the time shows how long all will
      // take.
      if (seconds && watch.seconds() > *seconds * std::max(0.05, share)) throw Stopped();
      if (thread == 0) progress.tick(done);
    });
  } catch (const Stopped&) {
    return {};
  }

  HeatmapResult result{.complete = true, .exact = true};
  result.counts.resize(std::size_t{1} * board.rows * board.columns);
  const std::vector<Symmetry> symmetries = symmetries_of(board);
  for (const Tally& tally : tallies) {
    result.solutions += tally.solutions;
    for (std::size_t i = 0; i < result.counts.size(); ++i) {
      for (const Symmetry symmetry : symmetries) {
        const auto [row, column] = symmetry.image(
            {static_cast<int>(i) / board.columns, static_cast<int>(i) % board.columns}, board.rows,
            board.columns);
        // The units are of the transposed board, if it is tall.
        result.counts[i] +=
            board.rows > board.columns ? tally.squares[column][row] : tally.squares[row][column];
      }
    }
  }
  for (std::uint64_t& count : result.counts) count /= symmetries.size();
  return result;
}

}  // namespace nqueens::heat
