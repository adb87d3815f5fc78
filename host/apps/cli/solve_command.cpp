// nqueens solve: prints one solution.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <memory>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/placement_output.hpp"
#include "host/apps/cli/search_flags.hpp"
#include "host/apps/cli/terminal.hpp"
#include "host/board/rules.hpp"
#include "host/io/draw/limits.hpp"
#include "nqueens/draw.hpp"
#include "nqueens/solve.hpp"

namespace nqueens::cli {
namespace {

constexpr int kMaxDefaultGridSide = 32;

/// Returns false if it was stopped before the end.
bool print_json(const Board& board, const SolveOptions& options, const SolveResult& result,
                int base) {
  const bool solved = result.outcome == SolveOutcome::solved;
  ResultStream stream;
  const Json summary{{"solved", solved},
                     {"complete", result.outcome != SolveOutcome::stopped},
                     {"method", to_string(result.method)},
                     {"seed", result.seed ? Json(*result.seed) : Json()},
                     {"seconds", result.seconds}};
  stream.write('{' + board_json_members(board, base) + ',' + json_members(summary) +
               R"(,"solution":)");
  if (solved && !ColumnWriter(stream, PlacementFormat::json, base)
                     .write(result.placement, options.control.stop))
    return false;
  stream.write(solved ? "}\n" : "null}\n");
  stream.flush();
  return true;
}

Exit run_solve(const SolveFlags& flags) {
  SolveOptions options = flags.parse();
  const std::optional<PlacementFormat> asked = flags.format.parse(flags.output);
  Terminal terminal("rows", flags.output.quiet, options.time_limit_seconds);
  const Board board = flags.board.parse(flags.output.quiet);
  const bool is_small = std::max(board.rows, board.columns) <= kMaxDefaultGridSide;
  const PlacementFormat format = asked.value_or(
      is_small && stdout_is_terminal() ? PlacementFormat::grid : PlacementFormat::list);
  if (format == PlacementFormat::grid || format == PlacementFormat::svg) require_drawable(board);

  options.control = terminal.control();
  const SolveResult result = solve(board, options);
  terminal.erase_progress();
  bool printed = true;
  if (format == PlacementFormat::json) {
    printed = print_json(board, options, result, flags.format.base());
  } else if (result.outcome == SolveOutcome::solved) {
    printed =
        print_placement(board, result.placement, format, flags.format.base(), options.control.stop);
  }
  if (result.outcome == SolveOutcome::impossible) return report_no_solution(board);
  if (result.outcome == SolveOutcome::solved && printed) return Exit::done;
  print_message(printed ? "stopped before a solution was found, or shown not to exist"
                        : "stopped before the whole solution was printed");
  return Exit::stopped;
}

}  // namespace

Exit report_no_solution(const Board& board) {
  print_message(fmt::format("{} has no solution", describe(board)));
  return Exit::answer_is_no;
}

Command solve_command() {
  constexpr const char* kExamples = R"(
  nqueens solve 8
  nqueens solve 1e7 --method local --seed 7 > queens.txt
  nqueens solve 12x20 --queens 9 --format svg > board.svg
  nqueens solve --board puzzle.param --time-limit 1m)";
  Command command{"solve", "Find one solution", kExamples};
  const auto flags = std::make_shared<SolveFlags>();
  flags->add_to(command);
  command.run = [flags] { return run_solve(*flags); };
  return command;
}

}  // namespace nqueens::cli
