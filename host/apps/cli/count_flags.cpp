#include "host/apps/cli/count_flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string_view>
#include <vector>

#include "host/engines/table.hpp"
#include "host/io/values.hpp"
#include "host/support/numbers.hpp"

namespace nqueens::cli {
namespace {

std::string engine_choices(std::string_view separator) {
  std::vector names{to_string(Engine::automatic)};
  for (const EngineInfo& info : all_engines()) names.push_back(info.name);
  return fmt::to_string(fmt::join(names, separator));
}

Engine parse_engine(std::string_view text) {
  const std::string word = fold_name(text);
  if (word == to_string(Engine::automatic)) return Engine::automatic;
  for (const EngineInfo& info : all_engines()) {
    if (info.is_called(word)) return info.engine;
  }
  throw InputError(fmt::format("--engine must be one of {}, not '{}'", engine_choices(", "), text));
}

}  // namespace

void SharedCountFlags::add_to(Command& command, const std::string& time_limit_help) {
  board.add_to(command, kMaxCountSize);
  board.allow_narrow();
  command.add_option("--engine", engine_choices("|"), engine,
                     "The search to use (default: the fastest)");
  command.add_option("--depth", "D", depth,
                     "Queens in each backtrack prefix, from 1 to N (default: the fastest)");
  command.add_option("--memory", "SIZE", memory,
                     "For join's lists, such as 4G (default: a safe share of what is free)");
  add_time_limit(command, time_limit, time_limit_help);
  resources.add_to(command);
  output.add_to(command);
}

CountOptions SharedCountFlags::parse(const Board& counted) const {
  CountOptions options;
  if (engine) options.engine = parse_engine(*engine);
  if (depth)
    options.depth = parse_in_range("--depth", *depth, 1, std::max(1, counted.queens_wanted()));
  if (memory) options.memory = parse_bytes("--memory", *memory);
  options.time_limit_seconds = parse_time_limit(time_limit);
  options.resources = resources.parse();
  return options;
}

}  // namespace nqueens::cli
