// nqueens sweep: runs the genetic algorithm over a grid of settings.
#include <fmt/format.h>

#include <memory>
#include <sstream>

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
#include "host/support/numbers.hpp"
#include "host/support/stopwatch.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens::cli {
namespace {

/// Splits "a,b", "[a, b]" or "a b". If there is a semicolon it is the separator instead, so that
/// the values may have decimal commas: "0,2; 0,5".
std::vector<std::string> split_list(std::string_view text) {
  text = trim(text);
  if (text.starts_with('[') && text.ends_with(']')) text = trim(text.substr(1, text.size() - 2));
  char separator = text.find(';') == std::string_view::npos ? ',' : ';';
  // The space of "50 %" separates nothing.
  if (text.find(separator) == std::string_view::npos && text.find(" %") == std::string_view::npos)
    separator = ' ';
  std::vector<std::string> items;
  std::istringstream stream{std::string(text)};
  for (std::string item; std::getline(stream, item, separator);) {
    if (separator != ' ' || !item.empty()) items.push_back(item);
  }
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

/// Whether the text is one value, although it may have a comma.
using IsOneValue = bool (*)(std::string_view what, std::string_view text);

bool is_never_one(std::string_view /*what*/, std::string_view /*text*/) { return false; }

/// For a setting in which 10,000 means ten thousand, as it does for evolve.
bool is_one_number(std::string_view /*what*/, std::string_view text) {
  return parse_whole_number(text).has_value();
}

class SweepCommand {
 public:
  explicit SweepCommand(Command& command) : settings_(command) {
    add_axes(options_.axes);
    settings_.add_generations(options_.scale.generations);
    settings_.add({"--replicates", "R", "Runs of each cell (default: 10)",
                   GeneticSettings::store_in(options_.replicates, parse_count)});
    settings_.add({"--seed", "S", "From which each run's own is made (default: 42)",
                   GeneticSettings::store_in(options_.seed, parse_count), "random_seed"});
    settings_.add({"--out", "DIR",
                   "For the CSV and plots; a sweep there is continued (default: sweep)",
                   GeneticSettings::store_in(options_.directory,
                                             [](auto /*what*/, auto text) { return text; })});
    settings_.add({"--log", "", "Also record each run's progress, for the convergence plot",
                   GeneticSettings::store_in(options_.log, parse_switch)});
    settings_.add_execution_settings(options_.fitness, options_.time_limit_seconds);
    command.add_flag("--no-elitism", no_elitism_, "The same as --elitism off");
    command.add_flag("--no-plots", no_plots_, "Write only the CSV");
    resources_.add_to(command);
    output_.add_to(command);
  }

  Exit run() {
    if (const auto note = settings_.take_size_from_an_axis(); note && !output_.quiet)
      print_message(*note);
    settings_.apply();
    SweepAxes& axes = options_.axes;
    if (no_elitism_) elitism_ = {false};
    if (!elitism_.empty() || !axes.elites.empty()) axes.elitism = elitism_;
    for (const int n : axes.sizes) {
      if (n == 1 && axes.cuts == SweepAxes{}.cuts) axes.cuts = {1};
      if (!genetic::has_solution(n)) return report_no_solution(Board::square(n));
    }
    options_.resources = resources_.parse();
    if (!no_plots_)
      plotting::require_replaceable_figures(plotting::kSweepFigureNames,
                                            options_.directory / "plots");
    const Stopwatch watch;
    const SweepResult result = sweep_with_progress();
    if (output_.json) {
      print_result(sweep_json(result));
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
  template <class Value, class Parse>
  void add_axis(const char* name, const char* help, std::vector<Value>& axis, Parse parse,
                IsOneValue is_one = is_never_one, const char* config_alias = "") {
    const auto store = [&axis, parse, is_one](std::string_view what, std::string_view text) {
      axis.clear();
      for (const std::string& item :
           is_one(what, text) ? std::vector{std::string(text)} : split_list(text))
        axis.push_back(parse(what, item));
      if (axis.empty()) throw InputError(fmt::format("{} needs one or more values", what));
    };
    settings_.add({name, "LIST", help, store, config_alias, true});
  }

  void add_axes(SweepAxes& axes) {
    add_axis("N", "Queens; give them before any flag (default: 8)", axes.sizes,
             GeneticSettings::parse_size, is_one_number, "n_queens");
    add_axis("--population", "Default: 100", axes.populations, parse_count, is_one_number,
             "population_size");
    add_axis("--offspring", "Default: the population, less any elites", axes.offspring, parse_count,
             is_one_number);
    add_axis("--selection", "Default: tournament", axes.selections, parse_selection);
    add_axis("--tournament", "Default: 5", axes.tournaments, parse_count, is_one_number,
             "parent_selection_count");
    add_axis("--mutation", "Default: swap bitwise", axes.mutations, parse_mutation, is_never_one,
             "mutation_type");
    add_axis("--mutation-probability", "Default: 0.2 0.5 1", axes.mutation_probabilities,
             parse_share, has_a_decimal_comma);
    add_axis("--crossover", "Default: cutfill pmx multi", axes.crossovers, parse_crossover);
    add_axis("--cuts", "For multi. Default: 1 2 3", axes.cuts, parse_cuts);
    add_axis("--crossover-probability", "Default: 0.5 1", axes.crossover_probabilities, parse_share,
             has_a_decimal_comma);
    add_axis("--elitism", "Default: on off, or neither if there are --elites", elitism_,
             parse_switch);
    add_axis("--elites", "Numbers of parents that survive", axes.elites, parse_count,
             is_one_number);
    add_axis("--islands", "Default: 1", axes.islands, parse_count, is_one_number);
    add_axis("--local-search", "Default: 0", axes.local_searches, parse_count, is_one_number);
  }

  SweepResult sweep_with_progress() {
    Terminal terminal("runs", output_.quiet);
    SweepOptions options = options_;
    options.control = terminal.control();
    return sweep(kDefaultSize, options);
  }

  static constexpr int kDefaultSize = 8;

  SweepOptions options_;
  GeneticSettings settings_;
  std::vector<bool> elitism_;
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
  nqueens sweep 64 --crossover pmx order cycle --mutation-probability 0.1 0.9 --elites 2 --log
  nqueens sweep 16 32 64 --population 100 1000 --crossover pmx --mutation swap)";
  Command command{"sweep", "Run a grid of genetic algorithms, to CSV and plots", kExamples};
  command.run = [state = std::make_shared<SweepCommand>(command)] { return state->run(); };
  return command;
}

}  // namespace nqueens::cli
