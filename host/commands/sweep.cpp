// sweep: runs the genetic algorithm over a grid of settings.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "host/commands/axis.hpp"
#include "host/commands/command.hpp"
#include "host/commands/config.hpp"
#include "host/commands/evolve.hpp"
#include "host/commands/plot.hpp"
#include "host/commands/sweep_report.hpp"
#include "host/genetic/evolve/settings.hpp"
#include "host/genetic/plot/figures.hpp"
#include "host/io/plot/gnuplot.hpp"
#include "host/support/numbers.hpp"

namespace nqueens::commands {
namespace {

std::string as_for_evolve(std::string_view help) {
  return fmt::format("{} (default: as for evolve)", help);
}

OptionTable axis_options(SweepAxes& axes) {
  return {
      axis("N", axes.sizes, in_range("N", 1, kMaxEvolveSize),
           as_for_evolve("Queens; give them before any flag")),
      axis("--population", axes.populations, whole("SIZE"), as_for_evolve("Boards on each island")),
      axis("--offspring", axes.offspring, whole("SIZE"), as_for_evolve("Children a generation")),
      axis("--selection", axes.selections, operator_name<Selection>(), "How parents are chosen"),
      axis("--tournament", axes.tournaments, whole("SIZE"),
           as_for_evolve("Boards drawn to pick two parents")),
      axis("--crossover", axes.crossovers, operator_name<Crossover>(), "How parents are mixed"),
      axis("--crossover-probability", axes.crossover_probabilities, probability(),
           "For each pair of parents"),
      axis("--cuts", axes.cuts, number_of_cuts(), "For multi", Commas::always_separate),
      axis("--mutation", axes.mutations, operator_name<Mutation>(), "How a child mutates"),
      axis("--mutation-probability", axes.mutation_probabilities, probability(), "For each child"),
      axis("--local-search", axes.local_searches, whole("TRIALS"),
           as_for_evolve("Swaps to try on each child")),
      axis("--islands", axes.islands, whole("COUNT"), "Populations in a ring"),
      axis("--migration-interval", axes.migration_intervals, whole("COUNT"),
           "Generations between migrations"),
      axis("--restart-after", axes.restarts_after, whole("G"),
           "Generations with no improvement; 0 is never"),
      axis("--elites", axes.elites, whole("K"),
           "Parents that survive; each is a further value of elitism")};
}

class SweepCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"sweep", "Run a grid of genetic algorithms, to CSV and plots", R"(
  nqueens sweep
  nqueens sweep 32 --replicates 30 --out results
  nqueens sweep 64 --crossover pmx order cycle --mutation-probability 0.1 0.9 --elites 2 --log
  nqueens sweep 16 32 64 --population 100 1000 --crossover pmx --mutation swap)"};
  }

  [[nodiscard]] OptionTable table() override {
    const OptionTable settings{
        axis_options(options_.axes),
        axis("--elitism", elitism_, Parser<bool>{ValueKind::on_or_off, "on|off", parse_switch},
             "Whether the fittest survive (default: on off, or neither with --elites)"),
        limit_options(options_.scale, "1000"),
        option("--replicates", options_.replicates, whole("R"), "Runs of each cell"),
        option("--seed", options_.seed, whole("S"), "From which each run's own is made"),
        option("--out", options_.directory, folder(),
               "For the CSV and plots; a sweep there is continued"),
        on_or_off("--log", options_.log,
                  "Also record each run's progress, for the convergence plot"),
        on_or_off("--plots", wants_plots_, "Draw the figures, with gnuplot"),
        fitness_option(options_.fitness),
        time_limit_option(options_.time_limit_seconds)};
    return {with_config_file(config_, settings), settings_option(settings_drawn_),
            resource_options(options_.resources)};
  }

  /// `sweep --population 100 32` means N=32, if there is no config file and no other reading.
  std::optional<std::string> find_operand(Arguments& arguments) const override {
    const auto has_several = [](const auto& argument) { return argument.second.size() > 1; };
    if (arguments.contains("--config") || arguments.contains("N") ||
        std::ranges::count_if(arguments, has_several) != 1)
      return {};
    auto& [name, values] = *std::ranges::find_if(arguments, has_several);
    const std::uint64_t n = parse_whole_number(values.back()).value_or(0);
    if (values.size() != 2 || values.front().ends_with(',') || n < 1 || n > kMaxEvolveSize)
      return {};
    arguments["N"] = {values.back()};
    values.pop_back();
    return fmt::format("{} is taken as N; to make it a value of {}, give N first", n, name);
  }

 protected:
  void reconcile(const Arguments& arguments) override {
    SweepAxes& axes = options_.axes;
    if (overrides(arguments, "--elites", "--elitism")) elitism_.clear();
    if (overrides(arguments, "--elitism", "--elites")) axes.elites.clear();
    if (!elitism_.empty() || !axes.elites.empty()) axes.elitism = elitism_;
    if (std::ranges::count(axes.sizes, 1) > 0 && axes.cuts == SweepAxes{}.cuts)
      axes.cuts = std::vector{1};
    if (wants_plots_)
      plotting::require_replaceable_figures(plotting::kSweepFigureNames,
                                            options_.directory / "plots");
  }

  Exit run(Console& console) override {
    const std::vector<int>& sizes = options_.axes.sizes;
    if (const auto n = std::ranges::find_if_not(sizes, genetic::has_solution); n != sizes.end())
      return report_no_solution(console, Board::square(*n));
    options_.control = console.begin("runs", options_.time_limit_seconds);
    const SweepResult result = sweep(kDefaultQueens, options_);
    console.show([&] { return sweep_json(result); },
                 [&] { return result.complete ? sweep_table(result) : ""; });
    if (!result.complete) {
      return report_stop(console,
                         fmt::format("stopped with {} of {} runs done; the same command continues",
                                     result.runs_done, result.runs_total));
    }
    const PlotResult plots =
        wants_plots_ ? draw_plots(result.csv, options_.directory, settings_drawn_, console)
                     : PlotResult();
    console.add_to_result(plot_json(plots));
    if (wants_plots_ && console.is_stopped())
      return report_stop(
          console, "stopped with every run done, but not every plot; the same command continues");
    if (!console.output().quiet) {
      console.say(fmt::format(
          "{} runs{} are in '{}'{}", result.runs_done,
          result.runs_resumed > 0 ? fmt::format(", {} of them from before,", result.runs_resumed)
                                  : "",
          result.csv.string(), plots.pictures.empty() ? "" : ", with plots beside it"));
    }
    return Exit::done;
  }

 private:
  SweepOptions options_;
  std::vector<bool> elitism_;
  std::vector<std::string> settings_drawn_;
  bool wants_plots_ = true;
  std::optional<std::filesystem::path> config_;
};

}  // namespace

std::unique_ptr<Command> sweep_command() { return std::make_unique<SweepCommand>(); }

}  // namespace nqueens::commands
