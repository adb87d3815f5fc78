// `list`: chooses a search, filters out symmetric duplicates, and runs the pipeline.
#include <algorithm>
#include <limits>

#include "host/board/rules.hpp"
#include "host/board/symmetry.hpp"
#include "host/engines/constraint/hopeless.hpp"
#include "host/search/list/tasks.hpp"
#include "host/support/progress_reporter.hpp"
#include "host/support/stop.hpp"
#include "host/support/stopwatch.hpp"
#include "host/system/resources.hpp"
#include "nqueens/solve.hpp"

namespace nqueens {
namespace {

constexpr std::uint64_t kProgressSteps = 1'000'000;

/// Whether no symmetry maps the solution to a lexicographically smaller one.
bool is_canonical(std::span<const int> solution, const Board& board,
                  std::span<const Symmetry> symmetries) {
  thread_local std::vector<int> image;
  return std::ranges::none_of(symmetries.subspan(1), [&](Symmetry symmetry) {
    image.assign(solution.size(), kNoQueen);
    for (int row = 0; row < board.rows; ++row) {
      if (solution[row] == kNoQueen) continue;
      const Square square = symmetry.image({row, solution[row]}, board.rows, board.columns);
      image[square.row] = square.column;
    }
    return std::ranges::lexicographical_compare(image, solution);
  });
}

}  // namespace

ListResult list(const Board& board, const SolutionVisitor& visit, const ListOptions& options) {
  const Stopwatch watch;
  require_searchable(board, "list");
  validate_for_cpu(options.resources, "list");
  validate_time_limit(options.time_limit_seconds);
  const Board checked_board = checked(board);
  const std::uint64_t limit = options.limit.value_or(std::numeric_limits<std::uint64_t>::max());
  const TimedStop stop(options.control.stop, options.time_limit_seconds);
  if (limit == 0 || constraint::is_hopeless(checked_board))
    return {.complete = true, .seconds = watch.seconds()};

  const std::vector symmetries =
      options.unique ? symmetries_with_shifts(checked_board) : std::vector<Symmetry>(1);
  listing::Pipeline pipeline{.next_task = {},
                             .rows = static_cast<std::size_t>(checked_board.rows),
                             .threads = threads_of(options.resources)};
  if (symmetries.size() > 1) {
    pipeline.keep = [&](std::span<const int> each) {
      return is_canonical(each, checked_board, symmetries);
    };
  }
  ListResult result;
  pipeline.visit = [&](std::span<const int> solution) {
    visit(solution);
    return ++result.listed < limit;
  };
  ProgressReporter progress(options.control, kProgressSteps);
  pipeline.on_progress = [&](double fraction) {
    fraction = std::max(fraction, static_cast<double>(result.listed) / static_cast<double>(limit));
    progress.tick(static_cast<std::uint64_t>(fraction * kProgressSteps));
  };
  try {
    pipeline.next_task =
        is_hard(checked_board) || board.rules != RuleSet::queen
            ? listing::constraint_tasks(checked_board, stop.token())
            : listing::mask_tasks(checked_board, std::ranges::count(symmetries, kMirror) > 0);
    result.complete = run(pipeline, stop.token());
  } catch (const Stopped&) {
    result.complete = false;
  }
  result.seconds = watch.seconds();
  return result;
}

}  // namespace nqueens
