#include <fmt/format.h>

#include <memory>

#include "host/apps/cli/board_flags.hpp"
#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/placement_output.hpp"
#include "host/apps/cli/terminal.hpp"
#include "host/board/rules.hpp"
#include "host/io/draw/limits.hpp"
#include "host/io/values.hpp"
#include "nqueens/draw.hpp"
#include "nqueens/solve.hpp"

namespace nqueens::cli {
namespace {

constexpr const char* kSolveExamples = R"(
  nqueens solve 8
  nqueens solve 1e7 --method local --seed 7 > queens.txt
  nqueens solve 12x20 --queens 9 --format svg > board.svg
  nqueens solve --board puzzle.param --time-limit 1m)";

constexpr int kLargestGridByDefault = 32;

struct SolveFlags {
  BoardFlags board;
  Typed method;
  Typed seed;
  Typed time_limit;
  FormatFlags format;
  ResourceFlags resources;
  OutputFlags output;
};

SolveOptions options_from(const SolveFlags& flags) {
  SolveOptions options{.resources = flags.resources.parse()};
  options.method = parse_choice(
      "--method", flags.method.value_or("auto"),
      {SolveMethod::automatic, SolveMethod::backtrack, SolveMethod::local, SolveMethod::construct});
  if (flags.seed) options.seed = parse_count("--seed", *flags.seed);
  options.time_limit_seconds = parse_time_limit(flags.time_limit);
  return options;
}

bool print_json(const Board& board, const SolveOptions& options, const SolveResult& result,
                int base) {
  const bool solved = result.outcome == SolveOutcome::solved;
  ResultStream stream;
  stream.write(json_start(board, base));
  stream.write(
      fmt::format(R"("solved":{},"complete":{},"method":"{}","seed":{},"seconds":{},"solution":)",
                  solved, result.outcome != SolveOutcome::stopped, to_string(result.method),
                  result.seed ? std::to_string(*result.seed) : "null", result.seconds));
  if (solved &&
      !ColumnWriter(stream, Format::json, base).write(result.placement, options.control.stop))
    return false;
  stream.write(solved ? "}\n" : "null}\n");
  stream.flush();
  return true;
}

Exit run_solve(const SolveFlags& flags) {
  SolveOptions options = options_from(flags);
  const std::optional<Format> asked = flags.format.parse(flags.output);
  const Board board = flags.board.parse(flags.output.quiet);
  const bool is_small = std::max(board.rows, board.columns) <= kLargestGridByDefault;
  const Format format =
      asked.value_or(is_small && stdout_is_terminal() ? Format::grid : Format::list);
  if (format == Format::grid || format == Format::svg) require_drawable(board);

  Terminal terminal("rows", flags.output.quiet);
  options.control = terminal.control();
  const SolveResult result = solve(board, options);
  terminal.erase_progress();
  bool printed = true;
  if (format == Format::json) {
    printed = print_json(board, options, result, flags.format.base());
  } else if (result.outcome == SolveOutcome::solved) {
    printed =
        print_placement(board, result.placement, format, flags.format.base(), options.control.stop);
  }
  if (result.outcome == SolveOutcome::impossible) return say_there_is_no_solution(board);
  if (result.outcome == SolveOutcome::solved && printed) return Exit::done;
  print_message(printed ? "stopped before a solution was found, or shown not to exist"
                        : "stopped before the whole solution was printed");
  return Exit::stopped;
}

}  // namespace

Exit say_there_is_no_solution(const Board& board) {
  print_message(fmt::format("{} has no solution", describe(board)));
  return Exit::answer_is_no;
}

Command solve_command() {
  Command command{"solve", "Find one solution", kSolveExamples};
  const auto flags = std::make_shared<SolveFlags>();
  flags->board.add_to(command, kMaxBoardSide);
  command.add_option("--method", "auto|backtrack|local|construct", flags->method,
                     "backtrack gives the first, local a random one, construct a formula's");
  command.add_option("--seed", "S", flags->seed, "For local (default: 42)");
  add_time_limit(command, flags->time_limit);
  flags->format.add_to(command, "list, grid, json or svg (default: list; grid on a terminal)");
  flags->resources.add_to(command);
  flags->output.add_to(command);
  command.run = [flags] { return run_solve(*flags); };
  return command;
}

}  // namespace nqueens::cli
