// Throws darts in rounds, until enough have hit. Only the number of hits so far sets a round's
// rate, so all the hits are independent and uniform.
#include <algorithm>
#include <atomic>
#include <cmath>

#include "host/board/position.hpp"
#include "host/board/rules.hpp"
#include "host/board/symmetry.hpp"
#include "host/search/sample/samplers.hpp"
#include "host/search/sample/simd_darts.hpp"
#include "host/support/progress_reporter.hpp"
#include "host/support/thread_pool.hpp"

namespace nqueens::sampling {
namespace {

constexpr int kMaxFreeRows = 20;
constexpr int kMaxQueensOnManyRows = 12;
constexpr std::size_t kParts = 2000;
constexpr std::uint32_t kDartsPurpose = 1;
constexpr std::uint32_t kShufflePurpose = 2;

/// The board must be no taller than it is wide.
DartBoard dart_board(const Board& board) {
  const Position position(board);
  DartBoard made{.queens = board.queens_wanted() - static_cast<int>(board.fixed.size())};
  made.column_of_row.fill(kNoQueen);
  for (const auto [row, column] : board.fixed)
    made.column_of_row[row] = static_cast<std::int8_t>(column);
  // From the centre outwards, since ties go to the first and a central queen attacks most.
  for (int i = 0; i < board.rows; ++i) {
    const int row = (board.rows / 2) + (i % 2 == 0 ? i / 2 : -(i + 1) / 2);
    if (position.is_filled({Axis::rows, row})) continue;
    made.open[made.rows] = position.open({Axis::rows, row});
    made.row[made.rows++] = static_cast<std::uint8_t>(row);
  }
  return made;
}

/// It climbs quickly until there are enough hits to aim by. Then it aims a little high.
double next_rate(double rate_so_far, double hits, double wanted) {
  constexpr double kGrowth = 30;
  const double missing = wanted - hits;
  return rate_so_far * std::min(kGrowth, (missing + (2 * std::sqrt(missing))) *
                                             (1 + (2 / std::sqrt(hits + 1))) / (hits + 0.1));
}

}  // namespace

bool suits_rejection(const Board& board) {
  const auto fixed = static_cast<int>(board.fixed.size());
  return fits_masks(board) && (std::min(board.rows, board.columns) - fixed <= kMaxFreeRows ||
                               board.queens_wanted() - fixed <= kMaxQueensOnManyRows);
}

SampleResult sample_by_rejection(const SampleJob& job) {
  const Board& board = *job.board;
  const bool is_transposed = board.rows > board.columns;
  const DartBoard whole = dart_board(is_transposed ? transposed(board) : board);
  const std::vector<DartBoard> parts = divide(whole, kParts);
  ThreadPool pool(job.threads);
  ProgressReporter progress(job.control, job.count);
  std::vector<DartBoard::Columns> hits;
  double rate_so_far = 0;
  for (std::uint64_t round = 0; hits.size() < job.count; ++round) {
    const double rate = round == 0 ? 1 / std::max(1.0, bound_of(whole))
                                   : next_rate(rate_so_far, static_cast<double>(hits.size()),
                                               static_cast<double>(job.count));
    rate_so_far += rate;
    std::vector<Hits> each(parts.size());
    std::atomic<std::uint64_t> found = hits.size();
    pool.run(parts.size(), [&](std::size_t part, std::size_t thread) {
      each[part] = throw_darts(parts[part], rate, job.random(kDartsPurpose, (round << 32) + part),
                               job.control.stop);
      found += each[part].solutions.size();
      if (thread == 0) progress.tick(std::min<std::uint64_t>(found, job.count));
    });
    // Only whole rounds are uniform.
    if (job.control.stop.stop_requested()) break;
    if (std::ranges::none_of(each, &Hits::may_have_solutions))
      return {SampleOutcome::impossible, {}, true};
    for (const Hits& own : each)
      hits.insert(hits.end(), own.solutions.begin(), own.solutions.end());
  }
  SampleResult result{
      hits.size() < job.count ? SampleOutcome::stopped : SampleOutcome::sampled, {}, true};
  auto random = job.random(kShufflePurpose);
  const std::size_t count = std::min(hits.size(), job.count);
  result.columns.resize(count * board.rows, kNoQueen);
  for (std::size_t i = 0; i < count; ++i) {
    std::swap(hits[i], hits[i + random.below(static_cast<std::uint32_t>(hits.size() - i))]);
    for (int line = 0; line < std::min(board.rows, board.columns); ++line) {
      const int other = hits[i][line];  // NOLINT(bugprone-signed-char-misuse): it is a number.
      if (other != kNoQueen)
        result.columns[(i * board.rows) + (is_transposed ? other : line)] =
            is_transposed ? line : other;
    }
  }
  return result;
}

}  // namespace nqueens::sampling
