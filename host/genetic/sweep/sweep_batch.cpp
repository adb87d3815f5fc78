#include "host/genetic/sweep/sweep_batch.hpp"

#include <algorithm>
#include <utility>

#include "host/board/conflicts.hpp"
#include "host/genetic/evolve/settings.hpp"

namespace nqueens::sweeping {
namespace {

using genetic::Index;

genetic::Archipelago islands_of(std::span<const RunSettings> runs,
                                const genetic::DeviceSelection& devices) {
  std::vector<genetic::Rules> rules;
  for (const RunSettings& run : runs) {
    for (Index island = 0; island < run.islands; ++island)
      rules.push_back(genetic::make_rules(run.operators, run.seed, island));
  }
  const RunSettings& each = runs.front();
  return {devices.make_populations(std::move(rules)),
          runs.size(),
          {each.islands, each.scale.population, each.scale.offspring.value_or(0),
           each.migration_interval, each.restart_after}};
}

}  // namespace

SweepBatch::SweepBatch(std::span<const RunSettings> runs, const genetic::DeviceSelection& devices,
                       bool records_progress)
    : ring_size_(runs.front().islands),
      records_progress_(records_progress),
      islands_(islands_of(runs, devices)) {
  for (const RunSettings& run : runs) records_.push_back({run});
}

void SweepBatch::run(const std::stop_token& stop,
                     const std::function<void(std::vector<RunRecord>)>& report) {
  islands_.populations().populate(0, stop);
  std::vector<genetic::Effort> efforts(records_.size(),
                                       {evaluations_by(records_.front().settings, 0)});
  for (Index generation = 0; !stop.stop_requested(); ++generation) {
    if (generation > 0) islands_.survive(generation, stop);
    if (generation > 0 && stop.stop_requested()) return;
    report(end_generation(generation, efforts));
    if (islands_.active().empty()) return;
    efforts = islands_.breed(generation + 1, stop);
  }
}

std::vector<RunRecord> SweepBatch::end_generation(Index generation,
                                                  std::span<const genetic::Effort> efforts) {
  const std::vector<genetic::PopulationStats>& stats = islands_.observe(generation);
  std::vector<RunRecord> finished;
  std::vector<genetic::Member> solutions;
  std::vector<Index> still_active;
  for (std::size_t ring = 0; ring < efforts.size(); ++ring) {
    const auto islands = islands_.active().subspan(ring * ring_size_, ring_size_);
    const auto own = std::span(stats).subspan(ring * ring_size_, ring_size_);
    const auto best = std::ranges::min_element(own, {}, &genetic::PopulationStats::best);
    RunRecord& record = records_[islands.front() / ring_size_];
    const RunSettings& run = record.settings;
    const genetic::Effort spent{record.evaluations + efforts[ring].evaluations,
                                record.trials.value_or(0) + efforts[ring].trials};
    if (!genetic::is_within_budget(run.scale, run.n, spent.evaluations, spent.trials)) {
      finished.push_back(record);  // As it was before this generation.
      continue;
    }
    if (generation == 0 || best->best < record.best_conflicts) {
      record.best_conflicts = best->best;
      if (records_progress_) record.progress.push_back({generation, best->best});
    }
    record.solved = record.best_conflicts == 0;
    record.generations = generation;
    record.best_fitness = fitness_of(record.best_conflicts);
    record.evaluations = spent.evaluations;
    record.trials = spent.trials;
    if (record.solved) solutions.push_back({islands[best - own.begin()], best->best_index});
    if (record.solved || generation == run.scale.generations) {
      finished.push_back(record);
    } else {
      still_active.insert(still_active.end(), islands.begin(), islands.end());
    }
  }
  check_solutions(solutions);
  islands_.migrate(generation);
  if (!finished.empty()) islands_.keep_active(std::move(still_active));
  return finished;
}

/// Scores each claimed solution again with independent code.
void SweepBatch::check_solutions(std::span<const genetic::Member> solutions) {
  const std::vector<Index> genes = islands_.populations().read(solutions);
  const auto size = static_cast<std::size_t>(records_.front().settings.n);
  for (std::size_t i = 0; i < solutions.size(); ++i)
    require_conflicts(std::span(genes).subspan(i * size, size), 0);
}

}  // namespace nqueens::sweeping
