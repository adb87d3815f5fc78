#include "host/genetic/evolve/run_identity.hpp"

#include <nlohmann/json.hpp>

#include <string>

#include "host/io/values.hpp"

namespace nqueens::genetic {

Json run_settings(const RunPlan& plan) {
  const EvolveOptions& options = plan.options;
  const Operators& operators = options.operators;
  return {{"n", plan.n()},
          {"population", options.scale.population},
          {"selection", to_string(operators.selection)},
          {"tournament", options.scale.tournament},
          {"crossover", to_string(operators.crossover)},
          {"cuts", operators.cuts},
          {"crossover_probability", operators.crossover_probability},
          {"mutation", to_string(operators.mutation)},
          {"mutation_probability", operators.mutation_probability},
          {"local_search", options.scale.local_search},
          {"elites", or_null(operators.elites)},
          {"elitism", operators.elitism || operators.elites},
          {"offspring", plan.ring().offspring},
          {"islands", options.islands},
          {"migration_interval", options.migration_interval},
          {"seed", options.seed},
          {"keep_going", options.keep_going},
          {"restart_after", plan.ring().restart_after},
          {"clones", plan.keeps_clones()},
          {"solutions", or_null(options.solutions)}};
}

Json run_identity(const RunPlan& plan) {
  Json identity = run_settings(plan);
  const Operators& operators = plan.options.operators;
  if (operators.selection != Selection::tournament) identity["tournament"] = nullptr;
  if (operators.crossover != Crossover::multi) identity["cuts"] = nullptr;
  if (plan.options.islands == 1) identity["migration_interval"] = nullptr;
  return identity;
}

Json stored_settings(const RunPlan& plan) {
  Json settings = run_identity(plan);
  const Scale& scale = plan.options.scale;
  settings["generations"] =
      scale.generations == kDefaultGenerations ? Json() : Json(scale.generations);
  settings["max_evaluations"] = or_null(scale.max_evaluations);
  return settings;
}

EvolveOptions options_of(const Json& settings) {
  EvolveOptions options;
  Operators& operators = options.operators;
  const auto read = [&]<class Field>(const char* key, Field& field) {
    const Json& value = settings.at(key);
    if (value.is_null()) return;
    if constexpr (std::is_arithmetic_v<Field>) {
      value.get_to(field);
    } else {
      value.get_to(field.emplace());
    }
  };
  const auto name = [&](const char* key) { return settings.at(key).get<std::string>(); };
  operators.selection = parse_selection("its selection", name("selection"));
  operators.crossover = parse_crossover("its crossover", name("crossover"));
  operators.mutation = parse_mutation("its mutation", name("mutation"));
  read("population", options.scale.population);
  read("tournament", options.scale.tournament);
  read("cuts", operators.cuts);
  read("crossover_probability", operators.crossover_probability);
  read("mutation_probability", operators.mutation_probability);
  read("local_search", options.scale.local_search);
  read("elites", operators.elites);
  read("elitism", operators.elitism);
  read("offspring", options.scale.offspring);
  read("islands", options.islands);
  read("migration_interval", options.migration_interval);
  read("seed", options.seed);
  read("keep_going", options.keep_going);
  read("restart_after", options.restart_after);
  read("clones", options.clones);
  read("solutions", options.solutions);
  read("generations", options.scale.generations);
  read("max_evaluations", options.scale.max_evaluations);
  return options;
}

}  // namespace nqueens::genetic
