// nqueens evolve: one run of the genetic algorithm.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <memory>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/flags.hpp"
#include "host/apps/cli/genetic_settings.hpp"
#include "host/apps/cli/output.hpp"
#include "host/apps/cli/placement_output.hpp"
#include "host/apps/cli/terminal.hpp"
#include "host/genetic/evolve/settings.hpp"
#include "host/genetic/generation_log.hpp"
#include "host/io/draw/limits.hpp"
#include "host/io/values.hpp"
#include "host/support/json.hpp"
#include "host/support/output_file.hpp"
#include "nqueens/draw.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::cli {
namespace {

class EvolveCommand {
 public:
  explicit EvolveCommand(Command& command) : settings_(command) {
    settings_.add_scale_settings(n_, options_.scale);
    add_operators(options_.operators);
    settings_.add({"--seed", "S", "The same seed gives the same run anywhere (default: 42)",
                   GeneticSettings::store_in(options_.seed, parse_count), "random_seed"});
    settings_.add({"--islands", "COUNT", "Populations in a ring (default: 1)",
                   GeneticSettings::store_in(options_.islands, parse_count)});
    settings_.add({"--migration-interval", "COUNT", "Generations between migrations (default: 20)",
                   GeneticSettings::store_in(options_.migration_interval, parse_count)});
    settings_.add({"--keep-going", "", "Run every generation, even after a solution",
                   GeneticSettings::store_in(options_.keep_going, parse_switch)});
    settings_.add({"--log", "FILE", "Write each generation's fitness and diversity as CSV",
                   GeneticSettings::store_in(
                       log_path_, [](auto /*what*/, auto text) { return std::string(text); })});
    settings_.add_execution_settings(options_.fitness, options_.time_limit_seconds);
    format_.add_to(command, "json, or the best board alone: list, grid or svg");
    resources_.add_to(command);
    output_.add_to(command);
  }

  Exit run() {
    settings_.apply();
    if (log_path_ && (log_path_ == "-" || settings_.is_config_file(*log_path_))) {
      throw InputError(fmt::format("--log needs a file of its own, not '{}'", *log_path_));
    }
    options_.resources = resources_.parse();
    const std::optional<PlacementFormat> format = format_.parse(output_);
    if (format == PlacementFormat::grid || format == PlacementFormat::svg)
      require_drawable(Board::square(n_));
    genetic::validate(n_, options_.scale, options_.operators);
    if (log_path_) require_replaceable({{*log_path_, kLogFile}});
    const EvolveResult result = evolve_and_log();
    if (format == PlacementFormat::json) {
      print_result(as_json(result));
    } else if (format && !result.best.empty()) {
      print_placement(Board::square(n_), {{result.best.begin(), result.best.end()}, n_}, *format,
                      format_.base());
    } else if (!result.best.empty()) {
      print_result(as_text(result));
    }
    if (!log_failure_.empty()) throw MachineError(log_failure_);
    return report_outcome(result);
  }

 private:
  void add_operators(Operators& operators) {
    settings_.add({"--mutation", "swap|bitwise", "How a child mutates (default: swap)",
                   GeneticSettings::store_in(operators.mutation, parse_mutation), "mutation_type"});
    settings_.add({"--mutation-probability", "P", "For each child (default: 0.5)",
                   GeneticSettings::store_in(operators.mutation_probability, parse_share)});
    settings_.add({"--crossover", "cutfill|pmx|multi", "How parents are mixed (default: pmx)",
                   GeneticSettings::store_in(operators.crossover, parse_crossover)});
    settings_.add({"--cuts", "COUNT", "For multi (default: 1)",
                   GeneticSettings::store_in(operators.cuts, parse_cuts)});
    settings_.add({"--crossover-probability", "P", "For each pair of parents (default: 1)",
                   GeneticSettings::store_in(operators.crossover_probability, parse_share)});
    settings_.add({"--elitism", "", "The fittest survive (default), or children replace the oldest",
                   GeneticSettings::store_in(operators.elitism, parse_switch)});
  }

  EvolveResult evolve_and_log() {
    Terminal terminal("generations", output_.quiet, options_.time_limit_seconds);
    EvolveOptions options = options_;
    options.control = terminal.control();
    if (log_path_)
      options.on_generation = [this](const Generation& generation) { log(generation); };
    return evolve(n_, options);
  }

  /// The file is opened at the first generation, so that a run refused for bad input does not
  /// truncate it. A later write error is reported only after the result has been printed.
  void log(const Generation& generation) {
    const ExitIfStuck on_a_pipe("writing the log");
    if (!log_) log_.emplace(log_path_.value_or(""), OutputFile::Mode::replace).write(kLogHeader);
    try {
      if (log_failure_.empty()) log_->write(log_row(generation));
    } catch (const MachineError& error) {
      log_failure_ = error.what();
    }
  }

  [[nodiscard]] std::string as_text(const EvolveResult& result) const {
    std::vector<std::uint32_t> board = result.best;
    for (std::uint32_t& column : board) column += format_.base();
    return fmt::format(
        "solved:         {}\ngeneration:     {}\nevaluations:    {}\nmean fitness:   {:.6g}\n"
        "best fitness:   {:.6g}\nbest conflicts: {}\nseed:           {}\nbest board:     {}\n",
        result.outcome == EvolveOutcome::solved ? "yes" : "no", result.generation,
        result.evaluations, result.mean_fitness, fitness_of(result.best_conflicts),
        result.best_conflicts, options_.seed, fmt::join(board, " "));
  }

  [[nodiscard]] std::string as_json(const EvolveResult& result) const {
    Json json{{"solved", result.outcome == EvolveOutcome::solved},
              {"generation", result.generation},
              {"best", result.best},
              {"best_conflicts", result.best_conflicts},
              {"best_fitness", fitness_of(result.best_conflicts)},
              {"mean_fitness", result.mean_fitness},
              {"evaluations", result.evaluations},
              {"seconds", result.seconds},
              {"seed", options_.seed},
              {"backend", to_string(result.backend)}};
    for (const char* key : {"best_conflicts", "best_fitness", "mean_fitness"}) {
      if (result.best.empty()) json[key] = nullptr;
    }
    return json_line(json);
  }

  [[nodiscard]] Exit report_outcome(const EvolveResult& result) const {
    if (result.outcome == EvolveOutcome::solved) return Exit::done;
    if (result.outcome == EvolveOutcome::impossible) return report_no_solution(Board::square(n_));
    print_message(
        result.outcome == EvolveOutcome::stopped
            ? "stopped before a solution was found"
            : fmt::format("no solution found by generation {}; try more, or --local-search",
                          result.generation));
    return Exit::stopped;
  }

  int n_ = 8;
  EvolveOptions options_;
  GeneticSettings settings_;
  std::optional<std::string> log_path_;
  std::optional<OutputFile> log_;
  std::string log_failure_;
  FormatFlags format_;
  ResourceFlags resources_;
  OutputFlags output_;
};

}  // namespace

Command evolve_command() {
  constexpr const char* kExamples = R"(
  nqueens evolve 32 --seed 7 --log run.csv
  nqueens evolve 64 --population 1e5 --islands 16 --crossover multi --cuts 2
  nqueens evolve 1e5 --population 10 --local-search 1e6
  nqueens evolve --config run.toml --no-elitism)";
  Command command{"evolve", "Find a solution with a genetic algorithm", kExamples};
  command.run = [state = std::make_shared<EvolveCommand>(command)] { return state->run(); };
  return command;
}

}  // namespace nqueens::cli
