#include "host/apps/cli/search_flags.hpp"

#include "host/io/values.hpp"
#include "nqueens/count.hpp"

namespace nqueens::cli {

void SolveFlags::add_to(Command& command) {
  board.add_to(command, kMaxBoardSide);
  command.add_option("--method", "auto|backtrack|local|construct", method,
                     "backtrack gives the first, local a random one, construct a formula's");
  command.add_option("--seed", "S", seed, "For local (default: 42)");
  add_time_limit(command, time_limit);
  format.add_to(command, "list, grid, json or svg (default: list; grid on a terminal)");
  resources.add_to(command);
  output.add_to(command);
}

SolveOptions SolveFlags::parse() const {
  SolveOptions options{.resources = resources.parse()};
  options.method = parse_choice(
      "--method", method.value_or("auto"),
      {SolveMethod::automatic, SolveMethod::backtrack, SolveMethod::local, SolveMethod::construct});
  if (seed) options.seed = parse_count("--seed", *seed);
  options.time_limit_seconds = parse_time_limit(time_limit);
  return options;
}

void ListFlags::add_to(Command& command) {
  board.add_to(command, kMaxCountSize);
  command.add_flag("--unique", unique, "Only the least of each class under the board's symmetries");
  command.add_option("--limit", "K", limit, "Only the first so many");
  add_time_limit(command, time_limit);
  format.add_to(command, "list (default), grid, json or svg");
  resources.add_to(command);
  output.add_to(command);
}

ListOptions ListFlags::parse() const {
  ListOptions options{.unique = unique,
                      .time_limit_seconds = parse_time_limit(time_limit),
                      .resources = resources.parse()};
  if (limit) options.limit = parse_count("--limit", *limit);
  return options;
}

}  // namespace nqueens::cli
