#include "host/cli/count_flags.hpp"

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "host/formats/numbers.hpp"
#include "host/formats/values.hpp"

namespace nqueens::cli {

void CountFlags::add_to(CLI::App& command, const std::string& time_limit_help) {
  add_text_option(command, "N", size, fmt::format("From 1 to {}", kMaxCountSize))->type_name("");
  add_text_option(command, "--engine", engine, "auto, backtrack, join or reference")
      ->type_name("NAME");
  add_text_option(command, "--depth", depth,
                  "Queens in each backtrack prefix, from 1 to N (default: the fastest)")
      ->type_name("D");
  add_text_option(command, "--memory", memory,
                  "For join's lists, such as 4G (default: a safe share of what is free)")
      ->type_name("SIZE");
  add_text_option(command, "--time-limit", time_limit, time_limit_help)->type_name("TIME");
  resources.add_to(command);
  output.add_to(command);
}

int CountFlags::parse_size(std::string_view command) const {
  if (!size) {
    throw InputError(
        fmt::format("{0} needs N, from 1 to {1}: try 'nqueens {0} 8'", command, kMaxCountSize));
  }
  return parse_in_range("N", *size, 1, kMaxCountSize);
}

CountOptions CountFlags::parse(int board_size) const {
  CountOptions options;
  options.engine =
      parse_choice("--engine", engine.value_or("auto"),
                   {Engine::automatic, Engine::backtrack, Engine::join, Engine::reference});
  if (depth) options.depth = parse_in_range("--depth", *depth, 1, board_size);
  if (memory) options.memory = parse_bytes("--memory", *memory);
  if (time_limit) options.time_limit_seconds = parse_duration("--time-limit", *time_limit);
  options.resources = resources.parse();
  return options;
}

}  // namespace nqueens::cli
