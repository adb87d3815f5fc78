#include "host/genetic/sweep/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "host/genetic/evolve/settings.hpp"
#include "host_device/genetic/streams.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::sweeping {
namespace {

using Cells = std::vector<RunSettings>;

/// Replaces each cell that `applies` accepts with one copy for each of `values`.
template <class Value, class Set, class Applies>
void add_axis(Cells& cells, const char* axis, const std::vector<Value>& values, Set set,
              Applies applies) {
  if (values.empty() || std::set(values.begin(), values.end()).size() != values.size()) {
    throw InputError(fmt::format("the sweep's {} must be one or more values, all different", axis));
  }
  Cells product;
  for (const RunSettings& cell : cells) {
    if (!applies(cell)) product.push_back(cell);
    for (std::size_t i = 0; applies(cell) && i < values.size(); ++i)
      set(product.emplace_back(cell), values[i]);
    genetic::require_in_range("the number of cells", product.size(), 1, kMaxRuns);
  }
  cells = std::move(product);
}

template <class Value, class Set>
void add_axis(Cells& cells, const char* axis, const std::vector<Value>& values, Set set) {
  add_axis(cells, axis, values, set, [](const RunSettings&) { return true; });
}

template <class Value>
auto setter(Value Operators::* setting) {
  return [setting](RunSettings& cell, Value value) { cell.operators.*setting = value; };
}

template <class Value>
auto setter(Value Scale::* setting) {
  return [setting](RunSettings& cell, std::uint64_t value) { cell.scale.*setting = value; };
}

template <class Value>
std::vector<Value> or_else(const std::vector<Value>& axis, Value fixed) {
  return axis.empty() ? std::vector{fixed} : axis;
}

/// Elitism on or off and each number of elites are values of one axis.
void add_survival_axis(Cells& cells, const SweepAxes& axes) {
  using Survival = std::pair<bool, std::optional<std::uint64_t>>;
  std::vector<Survival> values;
  values.reserve(axes.elitism.size() + axes.elites.size());
  for (const bool elitism : axes.elitism) values.emplace_back(elitism, std::nullopt);
  for (const std::uint64_t elites : axes.elites) values.emplace_back(elites > 0, elites);
  add_axis(cells, "elitism and elites", values, [](RunSettings& cell, const Survival& value) {
    std::tie(cell.operators.elitism, cell.operators.elites) = value;
  });
}

Cells cells_of(int n, const SweepOptions& options) {
  const SweepAxes& axes = options.axes;
  const Scale& fixed = options.scale;
  Cells cells{
      {.operators = {},
       .scale = {.offspring = fixed.offspring,
                 .tournament = 0,
                 .generations = genetic::generation_limit(fixed, genetic::kFixedGenerations),
                 .max_evaluations = fixed.max_evaluations}}};
  add_axis(cells, "sizes", or_else(axes.sizes, n),
           [](RunSettings& cell, int size) { cell.n = size; });
  add_axis(cells, "populations", or_else(axes.populations, fixed.population),
           setter(&Scale::population));
  if (!axes.offspring.empty())
    add_axis(cells, "offspring", axes.offspring, setter(&Scale::offspring));
  add_axis(cells, "local searches", or_else(axes.local_searches, fixed.local_search),
           setter(&Scale::local_search));
  add_axis(cells, "islands", axes.islands,
           [](RunSettings& cell, std::uint64_t islands) { cell.islands = islands; });
  add_axis(
      cells, "migration intervals", axes.migration_intervals,
      [](RunSettings& cell, std::uint64_t interval) { cell.migration_interval = interval; },
      [](const RunSettings& cell) { return cell.islands > 1; });
  add_axis(cells, "generations before a restart", axes.restarts_after,
           [](RunSettings& cell, std::uint64_t generations) { cell.restart_after = generations; });
  add_axis(cells, "selections", axes.selections, setter(&Operators::selection));
  add_axis(
      cells, "tournaments", or_else(axes.tournaments, fixed.tournament), setter(&Scale::tournament),
      [](const RunSettings& cell) { return cell.operators.selection == Selection::tournament; });
  add_axis(cells, "mutations", axes.mutations, setter(&Operators::mutation));
  add_axis(cells, "mutation probabilities", axes.mutation_probabilities,
           setter(&Operators::mutation_probability));
  add_axis(cells, "crossover probabilities", axes.crossover_probabilities,
           setter(&Operators::crossover_probability));
  add_axis(cells, "crossovers", axes.crossovers, setter(&Operators::crossover));
  add_axis(cells, "cuts", axes.cuts, setter(&Operators::cuts),
           [](const RunSettings& cell) { return cell.operators.crossover == Crossover::multi; });
  add_survival_axis(cells, axes);
  for (RunSettings& cell : cells) {
    genetic::validate(cell.n, cell.scale, cell.operators);
    genetic::validate_ring(cell.scale, cell.islands, cell.migration_interval, cell.restart_after);
    cell.scale = genetic::with_offspring(cell.scale, cell.operators);
  }
  return cells;
}

}  // namespace

std::uint64_t seed_of(std::uint64_t sweep_seed, const RunSettings& run) {
  const Operators& cell = run.operators;
  const genetic::Rules rules = genetic::make_rules(cell, sweep_seed, 0);
  const auto choices = static_cast<std::uint32_t>(cell.mutation) |
                       static_cast<std::uint32_t>(cell.crossover) << 8 |
                       (cell.elitism ? 1U : 0U) << 16;
  // Philox hashes the cell's settings. Chances are halved so that certainty, 2^32, fits in 32 bits.
  const PhiloxBlock settings{choices, rules.cuts,
                             static_cast<std::uint32_t>(rules.mutation_chance / 2),
                             static_cast<std::uint32_t>(rules.crossover_chance / 2)};
  std::uint32_t hash = HostPhilox::generate(settings, sweep_seed)[0];
  // Version 1 of the file lacks these settings, so at their defaults they must change nothing.
  const PhiloxBlock more{hash, static_cast<std::uint32_t>(cell.selection),
                         rules.elites ? *rules.elites + 1 : 0,
                         static_cast<std::uint32_t>(run.islands - 1)};
  if (more != PhiloxBlock{hash, 0, 0, 0}) hash = HostPhilox::generate(more, sweep_seed)[0];
  return static_cast<std::uint32_t>(hash + run.replicate);
}

bool has_scale_of(int n, const SweepOptions& options, const RunSettings& run) {
  const SweepAxes& axes = options.axes;
  const Scale& fixed = options.scale;
  const auto has = []<class Value>(const std::vector<Value>& axis, Value otherwise, Value value) {
    return axis.empty() ? value == otherwise : std::ranges::count(axis, value) > 0;
  };
  const Scale& scale = run.scale;
  const std::uint64_t offspring =
      fixed.offspring.value_or(scale.population - run.operators.elites.value_or(0));
  return has(axes.sizes, n, run.n) && has(axes.populations, fixed.population, scale.population) &&
         has(axes.offspring, offspring, scale.offspring.value_or(0)) &&
         (run.operators.selection != Selection::tournament ||
          has(axes.tournaments, fixed.tournament, scale.tournament)) &&
         has(axes.local_searches, fixed.local_search, scale.local_search) &&
         std::ranges::count(axes.islands, run.islands) > 0 &&
         (run.islands == 1 ||
          std::ranges::count(axes.migration_intervals, run.migration_interval) > 0) &&
         std::ranges::count(axes.restarts_after, run.restart_after) > 0 &&
         scale.max_evaluations == fixed.max_evaluations &&
         scale.generations == genetic::generation_limit(fixed, genetic::kFixedGenerations);
}

std::vector<RunSettings> plan_runs(int n, const SweepOptions& options) {
  const Cells cells = cells_of(n, options);
  genetic::require_in_range("for this grid, replicates", options.replicates, 1,
                            kMaxRuns / cells.size());
  std::vector<RunSettings> runs;
  runs.reserve(options.replicates * cells.size());
  for (std::uint64_t replicate = 1; replicate <= options.replicates; ++replicate) {
    for (RunSettings run : cells) {
      run.replicate = replicate;
      run.seed = seed_of(options.seed, run);
      runs.push_back(run);
    }
  }
  return runs;
}

}  // namespace nqueens::sweeping
