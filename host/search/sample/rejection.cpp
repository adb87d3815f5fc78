// Throws darts in rounds, until enough have hit. Only the number of hits so far sets a round's
// rate, so all the hits are independent and uniform. Darts are thrown at one part of each
// symmetry class, and each hit is then given a random one of the board's symmetries.
#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <span>
#include <tuple>

#include "host/board/position.hpp"
#include "host/board/rules.hpp"
#include "host/board/symmetry.hpp"
#include "host/engines/backtrack/openings.hpp"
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

/// The board must be no taller than it is wide, and the position one of its own.
DartBoard dart_board(const Board& board, const Position& position) {
  DartBoard made{.queens = board.queens_wanted() - position.queens()};
  made.column_of_row.fill(kNoQueen);
  for (int row = 0; row < board.rows; ++row) {
    if (position.is_filled({Axis::rows, row})) {
      made.column_of_row[row] =
          static_cast<std::int8_t>(std::countr_zero(position.open({Axis::rows, row})));
    } else {
      made.row[made.rows++] = static_cast<std::uint8_t>(row);
    }
  }
  for (int column = 0; column < board.columns; ++column) {
    if (position.is_filled({Axis::columns, column})) continue;
    made.open[made.columns] = static_cast<Mask>(position.open({Axis::columns, column}));
    made.column[made.columns++] = static_cast<std::uint8_t>(column);
  }
  // The rows with fewest squares are filled first, and then the central ones, whose queens attack
  // most.
  std::ranges::sort(std::span(made.row).first(made.rows), std::greater(), [&](int row) {
    return std::tuple(count_bits(position.open({Axis::rows, row})),
                      std::abs((2 * row) + 1 - board.rows), row);
  });
  return made;
}

struct Part {
  DartBoard board;
  int weight = 1;  ///< Each of its solutions stands for this many, which are its images.
};

std::vector<Part> parts_of(const Board& board) {
  // With empty rows, the engine's openings may be far too many.
  const backtrack::Openings openings =
      board.queens_wanted() == board.rows
          ? backtrack::openings_of(board)
          : backtrack::Openings{
                1, [&](std::uint64_t /*number*/) { return backtrack::Unit{Position(board), 1}; }};
  std::vector<Part> parts;
  for (std::uint64_t number = 0; number < openings.size; ++number) {
    const std::optional<backtrack::Unit> unit = openings.at(number);
    if (!unit) continue;
    for (const DartBoard& part : divide(dart_board(board, unit->position), kParts / openings.size))
      parts.push_back({part, unit->weight});
  }
  return parts;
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
  const std::vector<Part> parts = parts_of(is_transposed ? transposed(board) : board);
  double bound = 1;
  for (const Part& part : parts) bound += part.weight * bound_of(part.board);
  ThreadPool pool(job.threads);
  ProgressReporter progress(job.control, job.count);
  std::vector<DartBoard::Columns> hits;
  double rate_so_far = 0;
  for (std::uint64_t round = 0; hits.size() < job.count; ++round) {
    const double rate = round == 0 ? 1 / bound
                                   : next_rate(rate_so_far, static_cast<double>(hits.size()),
                                               static_cast<double>(job.count));
    rate_so_far += rate;
    std::vector<Hits> each(parts.size());
    std::atomic<std::uint64_t> found = hits.size();
    pool.run(parts.size(), [&](std::size_t part, std::size_t thread) {
      each[part] = throw_darts(parts[part].board, rate * parts[part].weight,
                               job.random(kDartsPurpose, (round << 32) + part), job.control.stop);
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
  const std::vector<Symmetry> symmetries = symmetries_of(board);
  auto random = job.random(kShufflePurpose);
  const std::size_t count = std::min(hits.size(), job.count);
  result.columns.resize(count * board.rows, kNoQueen);
  for (std::size_t i = 0; i < count; ++i) {
    std::swap(hits[i], hits[i + random.below(static_cast<std::uint32_t>(hits.size() - i))]);
    const Symmetry symmetry =
        symmetries[random.below(static_cast<std::uint32_t>(symmetries.size()))];
    for (int line = 0; line < std::min(board.rows, board.columns); ++line) {
      const int other = hits[i][line];  // NOLINT(bugprone-signed-char-misuse): it is a number.
      if (other == kNoQueen) continue;
      const Square queen = symmetry.image(is_transposed ? Square{other, line} : Square{line, other},
                                          board.rows, board.columns);
      result.columns[(i * board.rows) + queen.row] = queen.column;
    }
  }
  return result;
}

}  // namespace nqueens::sampling
