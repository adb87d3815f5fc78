// `solve`: chooses a method, runs it, and verifies the solution before returning it.
#include "nqueens/solve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "host/board/judge.hpp"
#include "host/board/rules.hpp"
#include "host/engines/constraint/hopeless.hpp"
#include "host/engines/constraint/search.hpp"
#include "host/search/list/tasks.hpp"
#include "host/search/solve/construct.hpp"
#include "host/search/solve/local_search.hpp"
#include "host/support/progress_reporter.hpp"
#include "host/support/stop.hpp"
#include "host/support/stopwatch.hpp"
#include "host/system/resources.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

using constraint::Search;

constexpr std::uint64_t kDefaultSeed = 42;

/// Up to this size the first solution is found at once, and is the one that people know.
constexpr int kMaxAutoBacktrackSide = 20;

/// Local attempts before the exhaustive search joins in. An empty board almost never needs more, so
/// its solution comes from the local search.
constexpr int kMaxLocalOnlyAttempts = 64;

SolveMethod method_for(const Board& board, const SolveOptions& options) {
  if (options.method != SolveMethod::automatic) return options.method;
  if (options.seed) return SolveMethod::local;
  if (std::max(board.rows, board.columns) <= kMaxAutoBacktrackSide) return SolveMethod::backtrack;
  return is_empty(board) && !piece_of(board.rules).leaps ? SolveMethod::construct
                                                         : SolveMethod::local;
}

bool is_searchable(const Board& board) {
  return std::max(board.rows, board.columns) <= kMaxSearchSide;
}

class Solver {
 public:
  Solver(const Board& board, const SolveOptions& options)
      : board_(&board),
        options_(&options),
        stop_(options.control.stop, options.time_limit_seconds),
        progress_(options.control, board.rows) {}

  /// Where `construct` has no formula, the method becomes `backtrack`.
  SolveOutcome run(SolveMethod& method) {
    if (board_->queens_wanted() > std::min(board_->rows, board_->columns) ||
        is_impossible_torus(*board_)) {
      return SolveOutcome::impossible;
    }
    if (method == SolveMethod::construct) {
      if (std::optional<Placement> built = construct(*board_)) return found(std::move(*built));
      method = SolveMethod::backtrack;
    }
    try {
      return method == SolveMethod::local ? search_locally() : find_first();
    } catch (const Stopped&) {
      return SolveOutcome::stopped;
    }
  }

  Placement take_solution() { return std::move(solution_); }

 private:
  /// Verifies a solution, and keeps it.
  SolveOutcome found(Placement solution) {
    // A small solution is quick to check, so it is worth checking even after a stop.
    const std::stop_token stop = is_searchable(*board_) ? std::stop_token() : stop_.token();
    const bool is_valid = judge(*board_, solution, stop).valid();
    if (stop.stop_requested()) return SolveOutcome::stopped;
    if (!is_valid)
      throw MachineError("the solution failed its check: a fault in the machine or in nqueens");
    solution_ = std::move(solution);
    return SolveOutcome::solved;
  }

  SolveOutcome find_first() {
    SolveOutcome outcome = SolveOutcome::impossible;
    if (constraint::is_hopeless(*board_)) return outcome;
    const listing::TaskSource tasks = listing::constraint_tasks(*board_, stop_.token());
    const listing::Pipeline pipeline{
        .next_task = tasks,
        .rows = static_cast<std::size_t>(board_->rows),
        .visit =
            [&](std::span<const int> first) {
              outcome = found({{first.begin(), first.end()}, board_->columns});
              return false;
            },
        .on_progress = [this](double /*fraction*/) { progress_.tick(0); }};
    return listing::run(pipeline, stop_.token()) ? outcome : SolveOutcome::stopped;
  }

  SolveOutcome search_locally() {
    LocalSearch local(*board_, options_->seed.value_or(kDefaultSeed));
    const auto attempt = [&](bool shows_rows) {
      return local.attempt([&](int rows) {
        progress_.tick(shows_rows ? rows : 0);
        return !stop_.token().stop_requested();
      });
    };
    const bool is_first_choice =
        options_->method == SolveMethod::local || options_->seed || is_empty(*board_);
    for (int made = 0;
         made < (is_first_choice ? kMaxLocalOnlyAttempts : 2) || !is_searchable(*board_); ++made) {
      if (attempt(made == 0)) return found(local.take_solution());
      if (stop_.token().stop_requested()) return SolveOutcome::stopped;
    }

    if (constraint::is_hopeless(*board_)) return SolveOutcome::impossible;

    // Local search cannot prove that there is no solution, so it now alternates with one that can.
    // Their turns are counted in steps, not timed, so that a seed gives the same answer on any
    // machine.
    constexpr int kAdvancesPerAttempt = 8;
    const constraint::OpenSquares squares(*board_, stop_.token());
    constraint::State state(squares, stop_.token());
    Search search(state);
    for (std::uint64_t advances = 1; !stop_.token().stop_requested(); ++advances) {
      const Search::Status status = search.advance();
      if (status == Search::Status::exhausted) return SolveOutcome::impossible;
      if (status == Search::Status::found)
        return found({solution_of(state, *board_), board_->columns});
      if (advances % kAdvancesPerAttempt == 0 && attempt(false))
        return found(local.take_solution());
    }
    return SolveOutcome::stopped;
  }

  const Board* board_;
  const SolveOptions* options_;
  TimedStop stop_;
  ProgressReporter progress_;
  Placement solution_;
};

}  // namespace

SolveResult solve(const Board& board, const SolveOptions& options) {
  const Stopwatch watch;
  validate_for_cpu(options.resources, "solve");
  validate_time_limit(options.time_limit_seconds);
  const Board checked_board = checked(board);
  SolveResult result{.method = method_for(checked_board, options)};
  if (result.method == SolveMethod::construct && !is_empty(checked_board)) {
    throw InputError("construct takes no fixed queens or blocked squares; choose auto");
  }
  if (result.method == SolveMethod::construct && piece_of(board.rules).leaps)
    throw InputError("construct has no formula for these rules; choose auto, backtrack or local");
  if (result.method == SolveMethod::local && piece_of(board.rules).wraps && !is_searchable(board))
    throw InputError(
        fmt::format("local takes a torus up to {} a side; choose construct", kMaxSearchSide));
  if (result.method == SolveMethod::backtrack && !is_searchable(checked_board)) {
    throw InputError(fmt::format("backtrack takes sides up to {}, not {}x{}; choose auto or local",
                                 kMaxSearchSide, board.rows, board.columns));
  }
  if (result.method == SolveMethod::local) {
    result.seed = options.seed.value_or(kDefaultSeed);
  } else if (options.seed) {
    options.control.note("a seed has no effect unless the method is local");
  }
  Solver solver(checked_board, options);
  result.outcome = solver.run(result.method);
  result.placement = solver.take_solution();
  result.seconds = watch.seconds();
  return result;
}

}  // namespace nqueens
