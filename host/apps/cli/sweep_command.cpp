// nqueens sweep: runs the genetic algorithm over a grid of settings.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <memory>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/flags.hpp"
#include "host/apps/cli/output.hpp"
#include "host/apps/cli/sweep_flags.hpp"
#include "host/apps/cli/sweep_report.hpp"
#include "host/apps/cli/terminal.hpp"
#include "host/support/stopwatch.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens::cli {
namespace {

class SweepCommand {
 public:
  explicit SweepCommand(Command& command) : flags_(command) {
    resources_.add_to(command);
    output_.add_to(command);
  }

  Exit run() {
    if (const auto note = flags_.take_size_from_an_axis(); note && !output_.quiet)
      print_message(*note);
    options_ = flags_.parse();
    if (const std::optional<int> n = size_without_solution(options_.axes))
      return report_no_solution(Board::square(*n));
    options_.resources = resources_.parse();
    const Stopwatch watch;
    const SweepResult result = sweep_with_progress();
    if (output_.json) {
      print_result(json_line(sweep_json(result)));
    } else if (result.complete) {
      print_result(sweep_table(result));
    }
    if (!result.complete) {
      print_message(fmt::format("stopped with {} of {} runs done; the same command continues",
                                result.runs_done, result.runs_total));
      return Exit::stopped;
    }
    std::optional<double> seconds_left = options_.time_limit_seconds;
    if (seconds_left) *seconds_left -= watch.seconds();
    Terminal terminal("pictures", output_.quiet, seconds_left);
    const Control control = terminal.control();
    const bool drew = flags_.wants_plots() &&
                      !plot_unless_stuck(result.csv, options_.directory, control).pictures.empty();
    if (flags_.wants_plots() && control.stop.stop_requested()) {
      print_message("stopped with every run done, but not every plot; the same command continues");
      return Exit::stopped;
    }
    if (!output_.quiet) {
      print_message(fmt::format("{} runs{} are in '{}'{}", result.runs_done,
                                result.runs_resumed > 0
                                    ? fmt::format(", {} of them from before,", result.runs_resumed)
                                    : "",
                                result.csv.string(), drew ? ", with plots beside it" : ""));
    }
    return Exit::done;
  }

 private:
  SweepResult sweep_with_progress() {
    Terminal terminal("runs", output_.quiet);
    SweepOptions options = options_;
    options.control = terminal.control();
    return sweep(SweepFlags::kDefaultSize, options);
  }

  SweepFlags flags_;
  SweepOptions options_;
  ResourceFlags resources_;
  OutputFlags output_;
};

}  // namespace

Command sweep_command() {
  constexpr const char* kExamples = R"(
  nqueens sweep
  nqueens sweep 32 --replicates 30 --out results
  nqueens sweep 64 --crossover pmx order cycle --mutation-probability 0.1 0.9 --elites 2 --log
  nqueens sweep 16 32 64 --population 100 1000 --crossover pmx --mutation swap)";
  Command command{"sweep", "Run a grid of genetic algorithms, to CSV and plots", kExamples};
  command.run = [state = std::make_shared<SweepCommand>(command)] { return state->run(); };
  return command;
}

}  // namespace nqueens::cli
