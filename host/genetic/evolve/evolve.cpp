// `evolve`: one run of the genetic algorithm, on any number of islands.
#include "nqueens/evolve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <utility>

#include "host/board/conflicts.hpp"
#include "host/genetic/evolve/checkpoint.hpp"
#include "host/genetic/evolve/device_selection.hpp"
#include "host/genetic/evolve/migration.hpp"
#include "host/genetic/evolve/settings.hpp"
#include "host/support/deadline.hpp"
#include "host/support/progress_reporter.hpp"
#include "host/system/resources.hpp"
#include "nqueens/detail/genetic/random.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

using detail::Index;
using detail::Member;
using detail::PopulationStats;

/// A run goes on for at least this many times as long as a save took before it is saved again.
constexpr double kRunPerSave = 20;

/// Runs the generations, migrates between the islands, and keeps the best board seen.
class IslandModel {
 public:
  /// `checkpoint` may be null.
  IslandModel(int n, const EvolveOptions& options, const genetic::DeviceSelection& devices,
              genetic::Checkpoint* checkpoint, const Deadline& deadline)
      : n_(n),
        options_(&options),
        checkpoint_(checkpoint),
        should_stop_([this, deadline] { return !is_finishing_generation_ && deadline(); }),
        ring_(options.islands) {
    std::iota(ring_.begin(), ring_.end(), 0);
    std::vector<detail::Rules> rules;
    rules.reserve(options.islands);
    for (Index island = 0; island < options.islands; ++island) {
      rules.push_back(genetic::make_rules(options.operators, options.seed, island));
    }
    islands_ = devices.make_populations(std::move(rules));
  }

  EvolveResult run() {
    const std::uint64_t last = options_->scale.generations;
    ProgressReporter progress(options_->control, last);
    if (!(checkpoint_ != nullptr && checkpoint_->exists() ? resume() : start()))
      return finish(EvolveOutcome::stopped);
    while (true) {
      progress.tick(result_.generation);
      if (!genetic::has_solution(n_)) return finish(EvolveOutcome::impossible);
      if (result_.generation == last) return finish(EvolveOutcome::generations);
      if (result_.best_conflicts == 0 && !options_->keep_going)
        return finish(EvolveOutcome::solved);
      if (checkpoint_ != nullptr && since_save_.seconds() >= save_interval_) save_or_warn();
      if (!advance()) return finish(EvolveOutcome::stopped);
    }
  }

 private:
  // `start`, `resume` and `advance` return false after a stop.

  bool start() {
    islands_->populate(should_stop_);
    return observe(0);
  }

  bool resume() {
    const Stopwatch watch;
    std::optional<EvolveResult> stored = checkpoint_->load(*islands_, should_stop_);
    if (!stored) return false;
    result_ = std::move(*stored);
    result_.resumed_generation = result_.generation;
    note_saved(watch.seconds());
    options_->control.note(fmt::format("resuming from generation {}", result_.generation));
    return true;
  }

  bool advance() {
    const auto generation = static_cast<Index>(result_.generation + 1);
    islands_->breed(generation, should_stop_);
    if (should_stop_()) return false;
    // Breeding leaves the populations as they were. The rest does not, and half of it cannot be
    // saved.
    is_finishing_generation_ = checkpoint_ != nullptr;
    islands_->survive(generation);
    const bool is_whole = observe(generation);
    if (is_whole && generation % options_->migration_interval == 0)
      genetic::migrate(*islands_, ring_, stats_, ring_.size());
    is_finishing_generation_ = false;
    return is_whole;
  }

  void save() {
    const Stopwatch watch;
    require_conflicts(result_.best, result_.best_conflicts);
    checkpoint_->save(*islands_, result_);
    note_saved(watch.seconds());
  }

  /// A full disk is no reason to throw away the run.
  void save_or_warn() {
    if (result_.saved_generation == result_.generation) return;
    try {
      save();
    } catch (const Error& error) {
      options_->control.note(
          fmt::format("generation {} was not saved: {}", result_.generation, error.what()));
      since_save_ = {};
    }
  }

  void note_saved(double seconds_taken) {
    result_.saved_generation = result_.generation;
    save_interval_ = std::max(options_->checkpoint_interval_seconds, kRunPerSave * seconds_taken);
    since_save_ = {};
  }

  /// Updates the result from this generation's statistics, and calls `on_generation`. After a stop
  /// the generation may be half made, so it does neither, and returns false.
  bool observe(Index generation) {
    if (should_stop_()) return false;
    stats_ = islands_->statistics();
    const std::uint64_t differences =
        options_->on_generation ? islands_->differences(best_of_each_island()) : 0;
    if (should_stop_()) return false;
    const auto best_island = std::ranges::min_element(stats_, {}, &PopulationStats::best);
    if (generation == 0 || best_island->best < result_.best_conflicts) {
      const Member id{static_cast<Index>(best_island - stats_.begin()), best_island->best_index};
      result_.best = islands_->read({&id, 1});
      result_.best_conflicts = best_island->best;
    }
    const double individuals =
        static_cast<double>(options_->islands) * static_cast<double>(options_->scale.population);
    double fitness = 0;
    for (const PopulationStats& island : stats_) fitness += island.total_fitness();
    result_.generation = generation;
    result_.mean_fitness = fitness / individuals;
    // A checkpoint that cannot be written is found now, before a log is replaced or hours are
    // spent.
    if (generation == 0 && checkpoint_ != nullptr) save();
    if (!options_->on_generation) return true;
    options_->on_generation(
        {.number = generation,
         .best_conflicts = best_island->best,
         .worst_conflicts = std::ranges::max(stats_, {}, &PopulationStats::worst).worst,
         .mean_fitness = result_.mean_fitness,
         .diversity = static_cast<double>(differences) / (individuals * n_)});
    return true;
  }

  [[nodiscard]] std::vector<Member> best_of_each_island() const {
    std::vector<Member> ids(stats_.size());
    for (const Index island : ring_) ids[island] = {island, stats_[island].best_index};
    return ids;
  }

  EvolveResult finish(EvolveOutcome unless_solved) {
    require_conflicts(result_.best, result_.best_conflicts);
    if (!result_.best.empty()) {
      if (checkpoint_ != nullptr) save_or_warn();
      result_.evaluations =
          options_->islands * genetic::evaluations(options_->scale, result_.generation);
    }
    const bool solved = !result_.best.empty() && result_.best_conflicts == 0;
    result_.outcome = solved ? EvolveOutcome::solved : unless_solved;
    return std::move(result_);
  }

  int n_;
  const EvolveOptions* options_;
  genetic::Checkpoint* checkpoint_;
  bool is_finishing_generation_ = false;
  detail::ShouldStop should_stop_;
  std::vector<Index> ring_;  ///< The islands' numbers.
  Stopwatch since_save_;
  double save_interval_ = 0;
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
  if (const double seconds = options.checkpoint_interval_seconds;
      std::isnan(seconds) || seconds < 0)
    throw InputError(fmt::format("the checkpoint interval must be 0 or more, not {}", seconds));

  if (options.operators.cuts != 1 && options.operators.crossover != Crossover::multi) {
    options.control.note("cuts have no effect unless the crossover is multi");
  }

  const Stopwatch watch;
  const Deadline deadline(options.control.stop, options.time_limit_seconds);
  EvolveOptions run = options;
  run.scale = genetic::with_offspring(options.scale, options.operators);
  std::optional<genetic::Checkpoint> checkpoint;
  if (!options.checkpoint.empty()) checkpoint.emplace(n, run);
  if (checkpoint && !checkpoint->exists() && std::filesystem::exists(options.checkpoint))
    options.control.note("the checkpoint is an empty file, so the run starts from the beginning");
  const genetic::DeviceSelection devices({.n = n,
                                          .scale = options.scale,
                                          .elites = options.operators.elites.value_or(0),
                                          .fitness = options.fitness,
                                          .islands = options.islands,
                                          .islands_at_once = options.islands,
                                          .ends_when_solved = !options.keep_going},
                                         options.resources, options.control);
  EvolveResult result =
      IslandModel(n, run, devices, checkpoint ? &*checkpoint : nullptr, deadline).run();
  result.backend = devices.backend();
  result.seconds = watch.seconds();
  return result;
}

}  // namespace nqueens
