// nqueens evolve: one run of the genetic algorithm.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <memory>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/evolve_flags.hpp"
#include "host/apps/cli/flags.hpp"
#include "host/apps/cli/output.hpp"
#include "host/apps/cli/placement_output.hpp"
#include "host/apps/cli/terminal.hpp"
#include "host/genetic/log_writer.hpp"
#include "host/io/draw/limits.hpp"
#include "host/support/json.hpp"
#include "nqueens/draw.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::cli {
namespace {

class EvolveCommand {
 public:
  explicit EvolveCommand(Command& command) : flags_(command) {
    format_.add_to(command, "json, or the best board alone: list, grid or svg");
    resources_.add_to(command);
    output_.add_to(command);
  }

  Exit run() {
    flags_.apply();
    n_ = flags_.n();
    options_ = flags_.options();
    options_.resources = resources_.parse();
    const std::optional<PlacementFormat> format = format_.parse(output_);
    if (format == PlacementFormat::grid || format == PlacementFormat::svg)
      require_drawable(Board::square(n_));
    const EvolveResult result = evolve_and_log();
    if (format == PlacementFormat::json) {
      print_result(as_json(result));
    } else if (format && !result.best.empty()) {
      print_placement(Board::square(n_), {{result.best.begin(), result.best.end()}, n_}, *format,
                      format_.base());
    } else if (!result.best.empty()) {
      print_result(as_text(result));
    }
    if (const std::string failure = unsaved_output(options_, log_, result); !failure.empty())
      throw MachineError(failure);
    return report_outcome(result);
  }

 private:
  EvolveResult evolve_and_log() {
    Terminal terminal("generations", output_.quiet, options_.time_limit_seconds);
    EvolveOptions options = options_;
    options.control = terminal.control();
    if (flags_.log_path()) {
      log_.emplace(*flags_.log_path(), n_, options);
      options.on_generation = [&](const Generation& generation) {
        const ExitIfStuck on_a_pipe("writing the log");
        log_->add(generation);
      };
    }
    return evolve(n_, options);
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

  EvolveFlags flags_;
  int n_ = 0;
  EvolveOptions options_;
  std::optional<LogWriter> log_;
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
