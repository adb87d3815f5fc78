#include <fmt/format.h>
#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <memory>

#include "host/cli/command.hpp"
#include "host/cli/flags.hpp"
#include "host/cli/output.hpp"
#include "host/cli/terminal.hpp"
#include "host/formats/numbers.hpp"
#include "host/formats/values.hpp"
#include "nqueens/count.hpp"

namespace nqueens::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  nqueens count 16
  nqueens count 12 --unique
  nqueens count 19 --engine join --memory 2G
  nqueens count 22 --backend cuda --devices 0,2 --json)";

struct CountFlags {
  std::optional<std::string> size;
  std::optional<std::string> engine;
  std::optional<std::string> depth;
  std::optional<std::string> memory;
  bool unique = false;
  ResourceFlags resources;
  OutputFlags output;
};

CountResult count_and_show_progress(int size, const CountFlags& flags) {
  CountOptions options;
  options.engine =
      parse_choice("--engine", flags.engine.value_or("auto"),
                   {Engine::automatic, Engine::backtrack, Engine::join, Engine::reference});
  options.unique = flags.unique;
  if (flags.depth) options.depth = parse_in_range("--depth", *flags.depth, 1, size);
  if (flags.memory) options.memory = parse_bytes("--memory", *flags.memory);
  options.resources = flags.resources.parse();

  Terminal terminal("units", flags.output.quiet);
  options.control = terminal.control();
  return count(size, options);
}

nlohmann::ordered_json to_json(int size, const CountResult& result, bool wants_unique) {
  nlohmann::ordered_json json{{"rows", size},
                              {"columns", size},
                              {"queens", size},
                              {"count", to_string(result.total)},
                              {"complete", result.complete},
                              {"engine", to_string(result.engine)},
                              {"backend", to_string(result.backend)},
                              {"seconds", result.seconds},
                              {"units_done", result.units_done},
                              {"units_total", result.units_total}};
  if (wants_unique) json["unique"] = nullptr;
  if (result.unique) json["unique"] = to_string(*result.unique);
  return json;
}

Exit run_count(const CountFlags& flags) {
  if (!flags.size) {
    throw InputError(
        fmt::format("count needs N, from 1 to {}: try 'nqueens count 8'", kMaxCountSize));
  }
  const int size = parse_in_range("N", *flags.size, 1, kMaxCountSize);
  const CountResult result = count_and_show_progress(size, flags);
  if (flags.output.json) {
    print_result(to_json(size, result, flags.unique).dump() + '\n');
  } else if (result.complete) {
    print_result(to_string(result.unique.value_or(result.total)) + '\n');
  }
  if (result.complete) return Exit::done;
  print_message(fmt::format("stopped before the end, with {} of {} units done", result.units_done,
                            result.units_total));
  return Exit::stopped;
}

}  // namespace

Command add_count_command(CLI::App& app) {
  CLI::App* command = app.add_subcommand("count", "Count the solutions on an N x N board");
  const auto flags = std::make_shared<CountFlags>();
  add_text_option(*command, "N", flags->size, fmt::format("From 1 to {}", kMaxCountSize))
      ->type_name("");
  command->add_flag("--unique", flags->unique, "Count up to rotation and reflection");
  add_text_option(*command, "--engine", flags->engine, "auto, backtrack, join or reference")
      ->type_name("NAME");
  add_text_option(*command, "--depth", flags->depth,
                  "Queens in each backtrack prefix, from 1 to N (default: the fastest)")
      ->type_name("D");
  add_text_option(*command, "--memory", flags->memory,
                  "For join's lists, such as 4G (default: a safe share of what is free)")
      ->type_name("SIZE");
  flags->resources.add_to(*command);
  flags->output.add_to(*command);
  command->footer(kExamples);
  return {command, [flags] { return run_count(*flags); }};
}

}  // namespace nqueens::cli
