// `sample`: chooses a way to sample, and verifies each solution.
#include "nqueens/sample.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "host/board/judge.hpp"
#include "host/board/rules.hpp"
#include "host/engines/constraint/hopeless.hpp"
#include "host/search/sample/samplers.hpp"
#include "host/support/stop.hpp"
#include "host/support/stopwatch.hpp"
#include "host/system/resources.hpp"
#include "host_device/bits.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/solve.hpp"

namespace nqueens {
namespace sampling {
namespace {

constexpr double kSecondsToList = 3;
constexpr std::uint64_t kMaxListed = 20'000;
constexpr std::uint32_t kChoicePurpose = 4;

std::optional<SampleResult> sample_from_list(const SampleJob& job) {
  const auto rows = static_cast<std::size_t>(job.board->rows);
  std::vector<int> all;
  const auto keep = [&](std::span<const int> columns) {
    all.insert(all.end(), columns.begin(), columns.end());
  };
  ListOptions limits{.limit = std::min(kMaxListed, kMaxSampledRows / rows),
                     .time_limit_seconds = kSecondsToList};
  limits.resources.threads = job.threads;
  limits.control = job.control;
  if (!may_have_few_solutions(*job.board)) return std::nullopt;
  if (const ListResult listed = list(*job.board, keep, limits);
      !listed.complete || listed.listed == limits.limit)
    return std::nullopt;
  SampleResult result{all.empty() ? SampleOutcome::impossible : SampleOutcome::sampled, {}, true};
  auto random = job.random(kChoicePurpose);
  for (std::uint64_t i = 0; !all.empty() && i < job.count; ++i) {
    const auto chosen = std::span(all).subspan(
        rows * random.below(static_cast<std::uint32_t>(all.size() / rows)), rows);
    result.columns.insert(result.columns.end(), chosen.begin(), chosen.end());
  }
  return result;
}

SampleResult draw(const SampleJob& job) {
  const Board& board = *job.board;
  if (board.queens_wanted() > std::min(board.rows, board.columns) || constraint::is_hopeless(board))
    return {SampleOutcome::impossible, {}, true};
  if (suits_rejection(board)) return sample_by_rejection(job);
  if (std::optional<SampleResult> listed = sample_from_list(job)) return std::move(*listed);
  return sample_by_resampling(job);
}

/// After a stop it keeps only the solutions that it had time to check.
void verify_sample(const SampleJob& job, SampleResult& result) {
  constexpr std::size_t kRowsWorthChecking = 1'000'000;
  const Board& board = *job.board;
  for (std::size_t first = 0; first < result.columns.size(); first += board.rows) {
    if (first > kRowsWorthChecking && job.control.stop.stop_requested()) {
      result.columns.resize(first);
      result.outcome = SampleOutcome::stopped;
      return;
    }
    const int* columns = &result.columns[first];
    if (!judge(board, Placement({columns, columns + board.rows}, board.columns)).valid())
      throw MachineError("a solution failed its check: a fault in the machine or in nqueens");
  }
}

}  // namespace
}  // namespace sampling

SampleResult sample(const Board& board, const SampleOptions& options) {
  const Stopwatch watch;
  validate_for_cpu(options.resources, "sample");
  validate_time_limit(options.time_limit_seconds);
  if (std::max(board.rows, board.columns) > kMaxSearchSide)
    throw InputError(fmt::format("sample takes sides up to {}, not {}x{}", kMaxSearchSide,
                                 board.rows, board.columns));
  const Board valid_board = checked(board);
  require_queens(board, "sample");
  if (const std::uint64_t most = kMaxSampledRows / std::max(board.rows, kMaskBits);
      options.count < 1 || options.count > most)
    throw InputError(fmt::format("a sample of this board must have from 1 to {} solutions, not {}",
                                 most, options.count));
  const TimedStop stop(options.control.stop, options.time_limit_seconds);
  sampling::SampleJob job{&valid_board, options.count,
                          options.seed.value_or(std::random_device()()),
                          threads_of(options.resources), options.control};
  job.control.stop = stop.token();
  SampleResult result;
  try {
    result = sampling::draw(job);
  } catch (const Stopped&) {
    result.outcome = SampleOutcome::stopped;
  }
  sampling::verify_sample(job, result);
  result.seed = job.seed;
  result.seconds = watch.seconds();
  return result;
}

}  // namespace nqueens
