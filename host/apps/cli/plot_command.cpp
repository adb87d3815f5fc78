// nqueens plot: draws a sweep's CSV or an evolve log.
#include <nlohmann/json.hpp>

#include <filesystem>
#include <memory>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/flags.hpp"
#include "host/apps/cli/output.hpp"
#include "host/apps/cli/terminal.hpp"
#include "host/support/json.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens::cli {
namespace {

struct PlotFlags {
  RawValue csv;
  RawValue directory;
  OutputFlags output;
};

std::vector<std::string> as_strings(const std::vector<std::filesystem::path>& paths) {
  return {paths.begin(), paths.end()};
}

Exit run_plot(const PlotFlags& flags) {
  if (!flags.csv) throw InputError("plot needs a CSV: try 'nqueens plot FILE'");
  Terminal terminal("pictures", flags.output.quiet);
  const Control control = terminal.control();
  const std::filesystem::path csv = *flags.csv;
  const PlotResult result =
      plot_unless_stuck(csv, flags.directory.value_or(csv.parent_path()), control);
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

PlotResult plot_unless_stuck(const std::filesystem::path& csv,
                             const std::filesystem::path& directory, const Control& control) {
  const ExitIfStuck plotting("making the plots");
  return plot(csv, directory, control);
}

Command plot_command() {
  constexpr const char* kExamples = R"(
  nqueens plot sweep/ga_experiment_results.csv
  nqueens plot run.csv --out figures)";
  Command command{"plot", "Draw a sweep's CSV, or a run's log", kExamples};
  const auto flags = std::make_shared<PlotFlags>();
  command.add_operand("CSV", flags->csv, "From sweep, or evolve --log; - is stdin");
  command.add_option("--out", "DIR", flags->directory,
                     "Pictures go in DIR/plots (default: beside the CSV)");
  flags->output.add_to(command);
  command.run = [flags] { return run_plot(*flags); };
  return command;
}

}  // namespace nqueens::cli
