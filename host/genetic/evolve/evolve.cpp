// `evolve`: one run of the genetic algorithm, on any number of islands.
#include "nqueens/evolve.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "host/board/conflicts.hpp"
#include "host/genetic/evolve/device_selection.hpp"
#include "host/genetic/evolve/settings.hpp"
#include "host/support/deadline.hpp"
#include "host/support/progress_reporter.hpp"
#include "host/system/resources.hpp"
#include "nqueens/detail/genetic/random.hpp"

namespace nqueens {
namespace {

using detail::Index;
using detail::Member;
using detail::PopulationStats;

/// Runs the generations, migrates between the islands, and keeps the best board seen.
class IslandModel {
 public:
  IslandModel(int n, const EvolveOptions& options, const genetic::DeviceSelection& devices)
      : n_(n), options_(&options) {
    std::vector<detail::Rules> rules;
    rules.reserve(options.islands);
    for (Index island = 0; island < options.islands; ++island) {
      rules.push_back(genetic::make_rules(options.operators, options.seed, island));
    }
    islands_ = devices.make_populations(std::move(rules));
  }

  EvolveResult run(const detail::ShouldStop& should_stop) {
    const std::uint64_t last = options_->scale.generations;
    ProgressReporter progress(options_->control, last);
    islands_->populate(should_stop);
    for (Index generation = 0; !should_stop(); ++generation) {
      if (generation > 0) islands_->survive(generation);
      if (!observe(generation, should_stop)) break;
      progress.tick(generation);
      if (!genetic::has_solution(n_)) return finish(EvolveOutcome::impossible);
      if (generation == last) return finish(EvolveOutcome::generations);
      if (result_.best_conflicts == 0 && !options_->keep_going) break;
      if (generation > 0 && generation % options_->migration_interval == 0) migrate();
      islands_->breed(generation + 1, should_stop);
    }
    return finish(EvolveOutcome::stopped);
  }

 private:
  /// Updates the result from this generation's statistics, and calls `on_generation`. After a stop
  /// the generation may be half made, so it does neither, and returns false.
  bool observe(Index generation, const detail::ShouldStop& should_stop) {
    if (should_stop()) return false;
    stats_ = islands_->statistics();
    const std::uint64_t differences =
        options_->on_generation
            ? islands_->differences(from_each_island(&PopulationStats::best_index))
            : 0;
    if (should_stop()) return false;
    const auto best_island = std::ranges::min_element(stats_, {}, &PopulationStats::best);
    if (generation == 0 || best_island->best < result_.best_conflicts) {
      const Member id{static_cast<Index>(best_island - stats_.begin()), best_island->best_index};
      result_.best = islands_->read({&id, 1});
      result_.best_conflicts = best_island->best;
    }
    const Scale& scale = options_->scale;
    const double individuals =
        static_cast<double>(options_->islands) * static_cast<double>(scale.population);
    double fitness = 0;
    for (const PopulationStats& island : stats_) fitness += island.total_fitness();
    result_.generation = generation;
    result_.mean_fitness = fitness / individuals;
    result_.evaluations = options_->islands * genetic::evaluations(scale, generation);
    if (!options_->on_generation) return true;
    options_->on_generation(
        {.number = generation,
         .best_conflicts = best_island->best,
         .worst_conflicts = std::ranges::max(stats_, {}, &PopulationStats::worst).worst,
         .mean_fitness = result_.mean_fitness,
         .diversity = static_cast<double>(differences) / (individuals * n_)});
    return true;
  }

  /// A copy of each island's best board replaces the worst board of the next island in the ring.
  void migrate() {
    if (stats_.size() == 1) return;
    std::vector<Index> genes = islands_->read(from_each_island(&PopulationStats::best_index));
    std::vector<detail::Conflicts> conflicts(stats_.size());
    std::ranges::transform(stats_, conflicts.begin(), &PopulationStats::best);
    std::ranges::rotate(genes, genes.end() - n_);
    std::ranges::rotate(conflicts, conflicts.end() - 1);
    islands_->write(from_each_island(&PopulationStats::worst_index), genes, conflicts);
  }

  [[nodiscard]] std::vector<Member> from_each_island(Index PopulationStats::* index) const {
    std::vector<Member> ids(stats_.size());
    for (Index island = 0; island < ids.size(); ++island)
      ids[island] = {island, stats_[island].*index};
    return ids;
  }

  EvolveResult finish(EvolveOutcome unless_solved) {
    require_conflicts(result_.best, result_.best_conflicts);
    const bool solved = !result_.best.empty() && result_.best_conflicts == 0;
    result_.outcome = solved ? EvolveOutcome::solved : unless_solved;
    return std::move(result_);
  }

  int n_;
  const EvolveOptions* options_;
  std::unique_ptr<detail::Populations> islands_;
  std::vector<PopulationStats> stats_;
  EvolveResult result_;
};

}  // namespace

EvolveResult evolve(int n, const EvolveOptions& options) {
  genetic::validate(n, options.scale, options.operators);
  genetic::require_in_range("islands", options.islands, 1, detail::kMaxIslands);
  genetic::require_in_range("the migration interval", options.migration_interval, 1,
                            genetic::kMaxGenerations);
  validate_time_limit(options.time_limit_seconds);
  validate(options.resources);

  if (options.operators.cuts != 1 && options.operators.crossover != Crossover::multi) {
    options.control.note("cuts have no effect unless the crossover is multi");
  }

  const Stopwatch watch;
  const Deadline deadline(options.control.stop, options.time_limit_seconds);
  const genetic::DeviceSelection devices({.n = n,
                                          .scale = options.scale,
                                          .fitness = options.fitness,
                                          .islands = options.islands,
                                          .islands_at_once = options.islands,
                                          .ends_when_solved = !options.keep_going},
                                         options.resources, options.control);
  EvolveResult result = IslandModel(n, options, devices).run(deadline);
  result.backend = devices.backend();
  result.seconds = watch.seconds();
  return result;
}

}  // namespace nqueens
