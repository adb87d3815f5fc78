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
#include "host/genetic/evolve/checkpoint.hpp"
#include "host/genetic/evolve/settings.hpp"
#include "host/genetic/generation_log.hpp"
#include "host/io/draw/limits.hpp"
#include "host/io/values.hpp"
#include "host/support/json.hpp"
#include "host/support/output_file.hpp"
#include "nqueens/detail/genetic/operators.hpp"
#include "nqueens/draw.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::cli {
namespace {

/// Such as "a|b|c".
template <class Kind>
std::string operator_choices() {
  std::vector<std::string_view> names;
  for (const Kind id : detail::all_operators<Kind>()) names.push_back(to_string(id));
  return fmt::to_string(fmt::join(names, "|"));
}

std::string keep_text(std::string_view /*what*/, std::string_view text) {
  return std::string(text);
}

class EvolveCommand {
 public:
  explicit EvolveCommand(Command& command) : settings_(command) {
    add_scale(options_.scale);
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
                   GeneticSettings::store_in(log_path_, keep_text)});
    settings_.add({"--checkpoint", "FILE",
                   "Save the run now and then, and at a stop; the same command resumes",
                   GeneticSettings::store_in(checkpoint_path_, keep_text)});
    settings_.add(
        {"--checkpoint-interval", "TIME", "The least time between saves (default: 60s)",
         GeneticSettings::store_in(options_.checkpoint_interval_seconds, parse_duration)});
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
    if (checkpoint_path_ == "") throw InputError("--checkpoint needs a file name");
    options_.checkpoint = checkpoint_path_.value_or("");
    std::vector<PlannedOutput> outputs;
    if (log_path_) outputs.push_back({*log_path_, kLogFile});
    if (checkpoint_path_) outputs.push_back({*checkpoint_path_, genetic::kCheckpointFile});
    require_replaceable(outputs);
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
    if (checkpoint_path_ && !result.best.empty() && result.saved_generation != result.generation) {
      throw MachineError(fmt::format("'{}' could not be saved, and is still at generation {}",
                                     *checkpoint_path_, result.saved_generation.value_or(0)));
    }
    return report_outcome(result);
  }

 private:
  void add_scale(Scale& scale) {
    settings_.add({"N", "N", fmt::format("Queens, up to {} (default: {})", kMaxEvolveSize, n_),
                   GeneticSettings::store_in(n_, GeneticSettings::parse_size), "n_queens"});
    settings_.add({"--population", "SIZE", "Boards in a population (default: 100)",
                   GeneticSettings::store_in(scale.population, parse_count), "population_size"});
    settings_.add({"--offspring", "SIZE",
                   "Children a generation (default: the population, less any elites)",
                   GeneticSettings::store_in(scale.offspring, parse_count)});
    settings_.add({"--tournament", "SIZE", "Boards drawn to pick two parents (default: 5)",
                   GeneticSettings::store_in(scale.tournament, parse_count),
                   "parent_selection_count"});
    settings_.add_generations(scale.generations);
    settings_.add({"--local-search", "TRIALS",
                   "Conflict-directed swaps to try on each child (default: 0)",
                   GeneticSettings::store_in(scale.local_search, parse_count)});
  }

  void add_operators(Operators& operators) {
    settings_.add({"--selection", operator_choices<Selection>(),
                   "How parents are chosen (default: tournament)",
                   GeneticSettings::store_in(operators.selection, parse_selection)});
    settings_.add({"--mutation", operator_choices<Mutation>(),
                   "How a child mutates (default: swap)",
                   GeneticSettings::store_in(operators.mutation, parse_mutation), "mutation_type"});
    settings_.add({"--mutation-probability", "P", "For each child (default: 0.5)",
                   GeneticSettings::store_in(operators.mutation_probability, parse_share)});
    settings_.add({"--crossover", operator_choices<Crossover>(),
                   "How parents are mixed (default: pmx)",
                   GeneticSettings::store_in(operators.crossover, parse_crossover)});
    settings_.add({"--cuts", "COUNT", "For multi (default: 1)",
                   GeneticSettings::store_in(operators.cuts, parse_cuts)});
    settings_.add({"--crossover-probability", "P", "For each pair of parents (default: 1)",
                   GeneticSettings::store_in(operators.crossover_probability, parse_share)});
    settings_.add({"--elitism", "", "The fittest survive (default), or children replace the oldest",
                   GeneticSettings::store_in(operators.elitism, parse_switch)});
    settings_.add({"--elites", "K", "Just the K best parents survive, and children fill the rest",
                   GeneticSettings::store_in(operators.elites, parse_count)});
  }

  EvolveResult evolve_and_log() {
    Terminal terminal("generations", output_.quiet, options_.time_limit_seconds);
    EvolveOptions options = options_;
    options.control = terminal.control();
    if (log_path_) {
      options.on_generation = [&](const Generation& generation) {
        log(generation, options.control);
      };
    }
    return evolve(n_, options);
  }

  /// The file is opened at the first generation, so that a run refused for bad input does not
  /// truncate it. A later write error is reported only after the result has been printed.
  void log(const Generation& generation, const Control& control) {
    const ExitIfStuck on_a_pipe("writing the log");
    if (!log_ && generation.number == 0) {
      log_.emplace(log_path_.value_or(""), OutputFile::Mode::replace).write(kLogHeader);
    } else if (!log_) {
      rewind_log(log_path_.value_or(""), generation.number - 1,
                 genetic::Checkpoint(n_, options_).mean_fitness(), control);
      log_.emplace(log_path_.value_or(""), OutputFile::Mode::append);
    }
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
    if (result.outcome == EvolveOutcome::stopped && result.saved_generation) {
      print_message(fmt::format("stopped, with generation {} saved; the same command resumes",
                                *result.saved_generation));
      return Exit::stopped;
    }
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
  std::optional<std::string> checkpoint_path_;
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
  nqueens evolve 64 --crossover order --mutation inversion --selection rank --elites 2
  nqueens evolve 100 --population 1e7 --checkpoint run.checkpoint
  nqueens evolve --config run.toml --no-elitism)";
  Command command{"evolve", "Find a solution with a genetic algorithm", kExamples};
  command.run = [state = std::make_shared<EvolveCommand>(command)] { return state->run(); };
  return command;
}

}  // namespace nqueens::cli
