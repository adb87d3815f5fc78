#include "host/genetic/sweep/grid.hpp"

#include <fmt/format.h>

#include <set>

#include "host/genetic/evolve/settings.hpp"
#include "nqueens/detail/genetic/random.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::sweeping {
namespace {

/// Adds an axis: replaces each cell that `applies` accepts with one copy for each of `values`.
template <class Value, class Applies>
void add_axis(std::vector<Operators>& cells, const char* axis, Value Operators::* setting,
              const std::vector<Value>& values, Applies applies) {
  if (values.empty() || std::set(values.begin(), values.end()).size() != values.size()) {
    throw InputError(fmt::format("the sweep's {} must be one or more values, all different", axis));
  }
  std::vector<Operators> product;
  for (Operators cell : cells) {
    if (!applies(cell)) product.push_back(cell);
    for (std::size_t i = 0; applies(cell) && i < values.size(); ++i) {
      cell.*setting = values[i];
      product.push_back(cell);
    }
    genetic::require_in_range("the number of cells", product.size(), 1, kMaxRuns);
  }
  cells = std::move(product);
}

std::vector<Operators> cells_of(const SweepAxes& axes) {
  const auto always = [](const Operators&) { return true; };
  std::vector<Operators> cells(1);
  add_axis(cells, "mutations", &Operators::mutation, axes.mutations, always);
  add_axis(cells, "mutation probabilities", &Operators::mutation_probability,
           axes.mutation_probabilities, always);
  add_axis(cells, "crossover probabilities", &Operators::crossover_probability,
           axes.crossover_probabilities, always);
  add_axis(cells, "crossovers", &Operators::crossover, axes.crossovers, always);
  add_axis(cells, "cuts", &Operators::cuts, axes.cuts,
           [](const Operators& cell) { return cell.crossover == Crossover::multi; });
  add_axis(cells, "elitism", &Operators::elitism, axes.elitism, always);
  return cells;
}

}  // namespace

std::uint64_t seed_of(std::uint64_t sweep_seed, const Operators& cell, std::uint64_t replicate) {
  const detail::Rules rules = genetic::make_rules(cell, sweep_seed, 0);
  const auto choices = static_cast<std::uint32_t>(cell.mutation) |
                       static_cast<std::uint32_t>(cell.crossover) << 8 |
                       (cell.elitism ? 1U : 0U) << 16;
  // Philox hashes the cell's settings. Chances are halved so that certainty, 2^32, fits in 32 bits.
  const detail::PhiloxBlock settings{choices, rules.cuts,
                                     static_cast<std::uint32_t>(rules.mutation_chance / 2),
                                     static_cast<std::uint32_t>(rules.crossover_chance / 2)};
  return static_cast<std::uint32_t>(detail::HostPhilox::generate(settings, sweep_seed)[0] +
                                    replicate);
}

std::vector<RunSettings> plan_runs(int n, const SweepOptions& options) {
  const std::vector<Operators> cells = cells_of(options.axes);
  for (const Operators& cell : cells) genetic::validate(n, options.scale, cell);
  genetic::require_in_range("for this grid, replicates", options.replicates, 1,
                            kMaxRuns / cells.size());
  Scale scale = options.scale;
  scale.offspring = scale.offspring.value_or(scale.population);
  std::vector<RunSettings> runs;
  for (std::uint64_t replicate = 1; replicate <= options.replicates; ++replicate) {
    for (const Operators& cell : cells) {
      runs.push_back({cell, n, scale, seed_of(options.seed, cell, replicate), replicate});
    }
  }
  return runs;
}

}  // namespace nqueens::sweeping
