#include "host/commands/checkpoint_report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "host/board/rules.hpp"
#include "host/genetic/evolve/run_identity.hpp"

namespace nqueens::commands {

Json checkpoint_json(const SavedRun& run) {
  const auto& [board, options, so_far, solutions_found] = run;
  return {{"kind", "checkpoint"},
          {"n", board.rows},
          {"solved",
           options.solutions ? solutions_found == options.solutions : so_far.best_conflicts == 0},
          {"generation", so_far.generation},
          {"best_conflicts", so_far.best_conflicts},
          {"mean_fitness", so_far.mean_fitness},
          {"evaluations", so_far.evaluations},
          {"trials", so_far.trials},
          {"solutions_found", solutions_found},
          {"settings", genetic::stored_settings({board, options})}};
}

std::string checkpoint_text(const SavedRun& run) {
  const Json json = checkpoint_json(run);
  const EvolveResult& so_far = run.so_far;
  std::string text = fmt::format(
      "Checkpoint:  evolve, {}\nGeneration:  {}\nEvaluations: {}{}\nConflicts:   {} on the best "
      "board\nSolved:      {}\n",
      describe(run.board), so_far.generation, so_far.evaluations,
      so_far.trials > 0 ? fmt::format(", and {} trials", so_far.trials) : "", so_far.best_conflicts,
      json["solved"].get<bool>() ? "yes" : "no");
  if (run.options.solutions)
    text += fmt::format("Solutions:   {} of {}\n", run.solutions_found, *run.options.solutions);
  text += "\nSettings\n";
  for (const auto& [key, value] : json["settings"].items()) {
    if (!value.is_null())
      text += fmt::format("  {} = {}\n", key,
                          value.is_string() ? value.get<std::string>() : value.dump());
  }
  return text;
}

}  // namespace nqueens::commands
