// nqueens sweep: runs the genetic algorithm over a grid of settings.
#include <fmt/format.h>

#include <memory>
#include <sstream>
#include <type_traits>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/flags.hpp"
#include "host/apps/cli/genetic_settings.hpp"
#include "host/apps/cli/output.hpp"
#include "host/apps/cli/sweep_report.hpp"
#include "host/apps/cli/terminal.hpp"
#include "host/genetic/evolve/settings.hpp"
#include "host/genetic/plot/figures.hpp"
#include "host/io/plot/gnuplot.hpp"
#include "host/io/values.hpp"
#include "host/support/stopwatch.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens::cli {
namespace {

/// Splits "a,b" or "[a, b]". If there is a semicolon it is the separator instead, so that the
/// values may have decimal commas: "0,2; 0,5".
std::vector<std::string> split_list(std::string_view text) {
  text = trim(text);
  if (text.starts_with('[') && text.ends_with(']')) text = trim(text.substr(1, text.size() - 2));
  const char separator = text.find(';') == std::string_view::npos ? ',' : ';';
  std::vector<std::string> items;
  std::istringstream stream{std::string(text)};
  for (std::string item; std::getline(stream, item, separator);) items.push_back(item);
  return items;
}

/// Whether the text is one probability with a decimal comma. "0,5" always is. "0,1" is ambiguous:
/// in a config file it is 0.1, as it is for evolve, but in a flag it is the two values 0 and 1.
bool has_a_decimal_comma(std::string_view what, std::string_view text) {
  const bool could_be_two = text.size() == 3 && (text[2] == '0' || text[2] == '1');
  return (text.starts_with("0,") || text.starts_with("1,")) && text.size() > 2 &&
         text.find_first_not_of("0123456789", 2) == std::string_view::npos &&
         !(could_be_two && what.starts_with("--"));
}

template <class Value, class Parse>
GeneticSettings::Apply store_in_axis(std::vector<Value>& axis, Parse parse) {
  return [&axis, parse](std::string_view what, std::string_view text) {
    const bool is_one = std::is_floating_point_v<Value> && has_a_decimal_comma(what, text);
    axis.clear();
    for (const std::string& item : is_one ? std::vector{std::string(text)} : split_list(text)) {
      axis.push_back(parse(what, item));
    }
  };
}

class SweepCommand {
 public:
  explicit SweepCommand(Command& command) : settings_(command) {
    settings_.add_scale_settings(n_, options_.scale);
    add_axes(options_.axes);
    settings_.add({"--replicates", "R", "Runs of each cell (default: 10)",
                   GeneticSettings::store_in(options_.replicates, parse_count)});
    settings_.add({"--seed", "S", "From which each run's own is made (default: 42)",
                   GeneticSettings::store_in(options_.seed, parse_count), "random_seed"});
    settings_.add({"--out", "DIR",
                   "For the CSV and plots; a sweep there is continued (default: sweep)",
                   GeneticSettings::store_in(options_.directory,
                                             [](auto /*what*/, auto text) { return text; })});
    settings_.add_execution_settings(options_.fitness, options_.time_limit_seconds);
    command.add_flag("--no-elitism", no_elitism_, "The same as --elitism off");
    command.add_flag("--no-plots", no_plots_, "Write only the CSV");
    resources_.add_to(command);
    output_.add_to(command);
  }

  Exit run() {
    settings_.apply();
    if (no_elitism_) options_.axes.elitism = {false};
    if (n_ == 1 && options_.axes.cuts == SweepAxes{}.cuts) options_.axes.cuts = {1};
    if (!genetic::has_solution(n_)) return report_no_solution(Board::square(n_));
    options_.resources = resources_.parse();
    if (!no_plots_)
      plotting::require_replaceable_figures(plotting::kSweepFigureNames,
                                            options_.directory / "plots");
    const Stopwatch watch;
    const SweepResult result = sweep_with_progress();
    if (output_.json) {
      print_result(sweep_json(result));
    } else if (result.complete) {
      print_result(sweep_table(result, options_.scale));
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
    const bool drew =
        !no_plots_ && !plot_unless_stuck(result.csv, options_.directory, control).pictures.empty();
    if (!no_plots_ && control.stop.stop_requested()) {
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
  void add_axes(SweepAxes& axes) {
    settings_.add({"--mutation", "LIST", "Default: swap,bitwise",
                   store_in_axis(axes.mutations, parse_mutation), "mutation_type"});
    settings_.add({"--mutation-probability", "LIST", "Default: 0.2,0.5,1",
                   store_in_axis(axes.mutation_probabilities, parse_share)});
    settings_.add({"--crossover", "LIST", "Default: cutfill,pmx,multi",
                   store_in_axis(axes.crossovers, parse_crossover)});
    settings_.add(
        {"--cuts", "LIST", "For multi. Default: 1,2,3", store_in_axis(axes.cuts, parse_cuts)});
    settings_.add({"--crossover-probability", "LIST", "Default: 0.5,1",
                   store_in_axis(axes.crossover_probabilities, parse_share)});
    settings_.add(
        {"--elitism", "LIST", "Default: on,off", store_in_axis(axes.elitism, parse_switch)});
  }

  SweepResult sweep_with_progress() {
    Terminal terminal("runs", output_.quiet);
    SweepOptions options = options_;
    options.control = terminal.control();
    return sweep(n_, options);
  }

  int n_ = 8;
  SweepOptions options_;
  GeneticSettings settings_;
  bool no_elitism_ = false;
  bool no_plots_ = false;
  ResourceFlags resources_;
  OutputFlags output_;
};

}  // namespace

Command sweep_command() {
  constexpr const char* kExamples = R"(
  nqueens sweep
  nqueens sweep 32 --replicates 30 --out results
  nqueens sweep 64 --crossover pmx,multi --cuts 2,4,8 --mutation-probability 0.1,0.9 --elitism on)";
  Command command{"sweep", "Run a grid of genetic algorithms, to CSV and plots", kExamples};
  command.run = [state = std::make_shared<SweepCommand>(command)] { return state->run(); };
  return command;
}

}  // namespace nqueens::cli
