// `heatmap`: exact if that is quick, and otherwise estimated.
#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "host/board/rules.hpp"
#include "host/engines/constraint/hopeless.hpp"
#include "host/search/heatmap/maps.hpp"
#include "host/support/stop.hpp"
#include "host/system/resources.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/solve.hpp"

namespace nqueens {
namespace {

constexpr double kDefaultSeconds = 10;
constexpr int kLargestAlwaysExact = 18;

HeatmapResult tally_list(const Board& board, int threads, std::optional<double> seconds,
                         const Control& control) {
  HeatmapResult result{.exact = true};
  result.counts.resize(std::size_t{1} * board.rows * board.columns);
  const auto add = [&](std::span<const int> columns) {
    ++result.solutions;
    for (int row = 0; row < board.rows; ++row) {
      if (columns[row] != kNoQueen) ++result.counts[(row * board.columns) + columns[row]];
    }
  };
  result.complete =
      may_have_few_solutions(board) &&
      list(
          board, add,
          {.time_limit_seconds = seconds, .resources = {Backend::cpu, threads}, .control = control})
          .complete;
  return result.complete ? result : HeatmapResult();
}

HeatmapResult map_of(const Board& board, const HeatmapOptions& options) {
  if (board.queens_wanted() > std::min(board.rows, board.columns) || constraint::is_hopeless(board))
    return {.complete = true, .exact = true};
  const int threads = threads_of(options.resources);
  smc::Allowance time(options.time_limit_seconds.value_or(kDefaultSeconds), options.control);
  if (options.method != HeatmapMethod::estimate) {
    const bool must_finish =
        options.method == HeatmapMethod::exact ||
        (is_plain(board) && board.rows <= kLargestAlwaysExact && !options.time_limit_seconds);
    // A list cannot tell how long it will take, so it gets less of the time.
    const bool lists = is_hard(board);
    const std::optional<double> seconds =
        must_finish ? options.time_limit_seconds : time.seconds_left() * (lists ? 0.3 : 0.9);
    if (options.control.stop.stop_requested() || seconds == 0) return {};
    HeatmapResult exact =
        (lists ? tally_list : heat::tally_units)(board, threads, seconds, options.control);
    if (exact.complete || must_finish) return exact;
  }
  try {
    return heat::estimate_shares(board, options.seed.value_or(std::random_device()()), threads,
                                 time);
  } catch (const Stopped&) {
    return {};
  }
}

}  // namespace

HeatmapResult heatmap(const Board& board, const HeatmapOptions& options) {
  const Stopwatch watch;
  validate_for_cpu(options.resources, "heatmap");
  validate_time_limit(options.time_limit_seconds);
  if (std::max(board.rows, board.columns) > kMaxHeatmapSide)
    throw InputError(fmt::format("heatmap takes sides up to {}, not {}x{}", kMaxHeatmapSide,
                                 board.rows, board.columns));
  const Board valid_board = checked(board);
  require_queens(board, "heatmap");
  if (options.method == HeatmapMethod::exact && !fits_masks(valid_board) &&
      !may_have_few_solutions(valid_board))
    throw InputError(fmt::format("{} is too large for an exact heat map; choose estimate",
                                 describe(valid_board)));
  HeatmapResult result = map_of(valid_board, options);
  result.rows = board.rows;
  result.columns = board.columns;
  if (result.exact) {
    result.counts.resize(std::size_t{1} * board.rows * board.columns);
    for (const std::uint64_t count : result.counts)
      result.shares.push_back(
          count == 0 ? 0 : static_cast<double>(count) / static_cast<double>(result.solutions));
  }
  result.seconds = watch.seconds();
  return result;
}

}  // namespace nqueens
