#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <memory>

#include "host/cli/command.hpp"
#include "host/cli/flags.hpp"
#include "host/cli/output.hpp"
#include "host/cli/terminal.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kExamples = R"(Examples:
  nqueens plot sweep/ga_experiment_results.csv
  nqueens plot run.csv --out figures)";

struct PlotFlags {
  std::string csv;
  std::optional<std::string> directory;
  OutputFlags output;
};

std::vector<std::string> as_strings(const std::vector<std::filesystem::path>& paths) {
  return {paths.begin(), paths.end()};
}

Exit run_plot(const PlotFlags& flags) {
  Terminal terminal("pictures", flags.output.quiet);
  const Control control = terminal.control();
  const std::filesystem::path csv = flags.csv;
  const PlotResult result = plot(csv, flags.directory.value_or(csv.parent_path()), control);
  if (flags.output.json) {
    const Json json{{"scripts", as_strings(result.scripts)},
                    {"pictures", as_strings(result.pictures)}};
    print_result(json_line(json));
  } else {
    for (const auto& path : result.pictures.empty() ? result.scripts : result.pictures)
      print_result(path.string() + '\n');
  }
  return control.stop.stop_requested() ? Exit::stopped : Exit::done;
}

}  // namespace

Command add_plot_command(CLI::App& app) {
  CLI::App* command = app.add_subcommand("plot", "Draw a sweep's CSV, or a run's log");
  const auto flags = std::make_shared<PlotFlags>();
  command->add_option("CSV", flags->csv, "From sweep, or evolve --log; - is stdin")
      ->required()
      ->type_name("");
  add_text_option(*command, "--out", flags->directory,
                  "Pictures go in DIR/plots (default: beside the CSV)")
      ->type_name("DIR");
  flags->output.add_to(*command);
  command->footer(kExamples);
  return {command, [flags] { return run_plot(*flags); }};
}

}  // namespace nqueens::cli
