#include "host/commands/count_sequence.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "host/commands/count.hpp"
#include "host/count/sequence.hpp"
#include "host/engines/count_options.hpp"
#include "host/support/json.hpp"
#include "host/support/notes.hpp"

namespace nqueens::commands {
namespace {

CountOptions options_for(const Board& board, CountOptions options) {
  if (options.depth) options.depth = std::clamp(board.queens_wanted(), 1, *options.depth);
  return options;
}

CountResult count_term(SequenceCounter& counter, const Board& board, const CountOptions& options) {
  if (board.rows > 0) return counter.count_next(board, options_for(board, options));
  // A board with no squares has one placement: that of no queens.
  const Uint128 total = board.queens_wanted() == 0 ? 1 : 0;
  return {.total = total,
          .unique = options.unique ? std::optional(total) : std::nullopt,
          .complete = true};
}

/// Refuses a bad last board now, and not after hours of counting.
void validate_all(const std::vector<NumberedBoard>& boards, const CountOptions& options,
                  Console& console) {
  const Console::Unstoppable checking(console, "checking the boards");
  for (const auto& [indices, board] : boards) {
    if (board.rows > 0) static_cast<void>(validated(board, options_for(board, options)));
  }
}

}  // namespace

Exit count_sequence(const std::vector<NumberedBoard>& boards, CountOptions options,
                    Console& console) {
  if (options.journal || !options.reuse.empty() || options.shard.count > 1) {
    throw InputError("a journal or a shard is of one count, so it cannot go with a range");
  }
  validate_all(boards, options, console);
  options.control = with_each_note_once(options.control);
  options.time_limit_seconds.reset();

  Json terms = Json::array();
  SequenceCounter counter;
  std::vector<CountResult> journalled;
  Exit exit = Exit::done;
  for (const auto& [indices, board] : boards) {
    const CountResult result =
        options.control.stop.stop_requested() ? CountResult{} : count_term(counter, board, options);
    console.erase_progress();
    if (!result.complete) {
      exit = report_stop(console, fmt::format("stopped before the end, at {}", indices));
      break;
    }
    // Each is kept to the end, so that after a stop the same command need not count it again.
    if (result.kept_journal) journalled.push_back(result);
    terms.push_back(board_json(board));
    terms.back()["count"] = to_string(result.total);
    if (result.unique) terms.back()["unique"] = to_string(*result.unique);
    if (console.output().json) continue;
    console.write(fmt::format("{} {}\n", indices, result.unique.value_or(result.total)));
    console.flush();
  }
  console.show([&] { return Json{{"terms", terms}, {"complete", exit == Exit::done}}; },
               [] { return std::string(); });
  if (exit == Exit::done) std::ranges::for_each(journalled, delete_kept_journal);
  return exit;
}

}  // namespace nqueens::commands
