#include "host/cli/count_flags.hpp"

#include <fmt/format.h>

#include "host/formats/numbers.hpp"
#include "host/formats/values.hpp"

namespace nqueens::cli {

void CountFlags::add_to(Command& command, const std::string& time_limit_help) {
  board.add_to(command, kMaxCountSize);
  command.add_option("--engine", "auto|backtrack|join|constraint|reference", engine,
                     "The search to use (default: the fastest)");
  command.add_option("--depth", "D", depth,
                     "Queens in each backtrack prefix, from 1 to N (default: the fastest)");
  command.add_option("--memory", "SIZE", memory,
                     "For join's lists, such as 4G (default: a safe share of what is free)");
  add_time_limit(command, time_limit, time_limit_help);
  resources.add_to(command);
  output.add_to(command);
}

CountOptions CountFlags::parse(const Board& counted) const {
  CountOptions options;
  options.engine = parse_choice(
      "--engine", engine.value_or("auto"),
      {Engine::automatic, Engine::backtrack, Engine::join, Engine::constraint, Engine::reference});
  if (depth)
    options.depth = parse_in_range("--depth", *depth, 1, std::max(1, counted.queens_wanted()));
  if (memory) options.memory = parse_bytes("--memory", *memory);
  options.time_limit_seconds = parse_time_limit(time_limit);
  options.resources = resources.parse();
  return options;
}

}  // namespace nqueens::cli
