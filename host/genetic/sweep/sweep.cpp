// `sweep`: runs a grid in batches. The runs of a batch go through their generations in step, so
// that on a GPU they share each launch. A run that ends is recorded and leaves the batch.
#include "nqueens/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "host/board/conflicts.hpp"
#include "host/genetic/evolve/device_selection.hpp"
#include "host/genetic/evolve/settings.hpp"
#include "host/genetic/sweep/grid.hpp"
#include "host/genetic/sweep/results_file.hpp"
#include "host/genetic/sweep/statistics.hpp"
#include "host/support/progress_reporter.hpp"
#include "host/support/stopped.hpp"
#include "host/support/stopwatch.hpp"
#include "host/support/timed_stop.hpp"
#include "host/system/resources.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

using detail::Index;
using sweeping::RunRecord;
using sweeping::RunSettings;

/// The statistics of a million runs take over a second.
constexpr std::size_t kMaxRunsSummarisedAfterStop = 200'000;

class SweepBatch {
 public:
  SweepBatch(std::span<const RunSettings> runs, const genetic::DeviceSelection& devices)
      : runs_(runs), active_(runs.size()), best_(runs.size(), ~detail::Conflicts{0}) {
    std::iota(active_.begin(), active_.end(), 0);
    std::vector<detail::Rules> rules;
    rules.reserve(runs.size());
    for (const RunSettings& run : runs)
      rules.push_back(genetic::make_rules(run.operators, run.seed, 0));
    populations_ = devices.make_populations(std::move(rules));
  }

  /// After each generation, calls `report` with the runs that ended in it.
  template <class Report>
  void run(const detail::ShouldStop& should_stop, Report report) {
    populations_->populate(should_stop);
    for (Index generation = 0; !should_stop(); ++generation) {
      if (generation > 0) populations_->survive(generation);
      if (generation > 0 && should_stop()) return;
      report(retire_finished(generation));
      if (active_.empty()) return;
      populations_->breed(generation + 1, should_stop);
    }
  }

 private:
  std::vector<RunRecord> retire_finished(Index generation) {
    const std::vector<detail::PopulationStats> stats = populations_->statistics();
    std::vector<RunRecord> finished;
    std::vector<detail::Member> solutions;
    std::vector<Index> still_active;
    for (std::size_t i = 0; i < active_.size(); ++i) {
      const Index island = active_[i];
      const RunSettings& run = runs_[island];
      best_[island] = std::min(best_[island], stats[i].best);
      const bool solved = best_[island] == 0;
      if (solved) solutions.push_back({island, stats[i].best_index});
      if (solved || generation == run.scale.generations) {
        finished.push_back({run, solved, generation, fitness_of(best_[island]),
                            genetic::evaluations(run.scale, generation)});
      } else {
        still_active.push_back(island);
      }
    }
    check_solutions(solutions);
    active_ = std::move(still_active);
    if (!finished.empty()) populations_->keep_active(active_);
    return finished;
  }

  /// Scores each claimed solution again with independent code.
  void check_solutions(std::span<const detail::Member> solutions) {
    const std::vector<Index> genes = populations_->read(solutions);
    const auto size = static_cast<std::size_t>(runs_.front().n);
    for (std::size_t i = 0; i < solutions.size(); ++i)
      require_conflicts(std::span(genes).subspan(i * size, size), 0);
  }

  std::span<const RunSettings> runs_;
  std::vector<Index> active_;
  std::vector<detail::Conflicts> best_;
  std::unique_ptr<detail::Populations> populations_;
};

/// Adds each run that finishes to the file and to `records`.
void run_all(std::span<const RunSettings> runs, const genetic::DeviceSelection& devices,
             const Control& control, sweeping::ResultsFile& file, std::vector<RunRecord>& records) {
  ProgressReporter progress(control, runs.size());
  const auto should_stop = [stop = control.stop] { return stop.stop_requested(); };
  std::uint64_t done = 0;
  const std::uint64_t batch_size = devices.batch_size();
  for (std::size_t first = 0; first < runs.size() && !should_stop(); first += batch_size) {
    SweepBatch batch(runs.subspan(first, std::min(batch_size, runs.size() - first)), devices);
    batch.run(should_stop, [&](const std::vector<RunRecord>& finished) {
      for (const RunRecord& record : finished) file.add(records.emplace_back(record));
      progress.tick(done += finished.size());
    });
  }
}

/// Returns the runs that the file lacks, and adds the others to `records`. Throws `Stopped`.
std::vector<RunSettings> find_runs_to_do(std::span<const RunSettings> runs,
                                         const sweeping::ResultsFile& file, const Control& control,
                                         std::vector<RunRecord>& records) {
  StopPoll poll(control.stop);
  std::vector<RunSettings> to_do;
  for (const RunSettings& run : runs) {
    poll.tick();
    if (const RunRecord* record = file.find(run)) {
      records.push_back(*record);
    } else {
      to_do.push_back(run);
    }
  }
  control.note(fmt::format("{} runs of {}", runs.size(), describe_scale(runs.front())));
  if (const std::size_t others = file.size() - records.size(); others > 0) {
    control.note(fmt::format(
        "the file also has {} runs from outside this grid; they stay in it and in its plots",
        others));
  }
  return to_do;
}

}  // namespace

SweepResult sweep(int n, const SweepOptions& options) {
  const Stopwatch watch;
  validate_time_limit(options.time_limit_seconds);
  const TimedStop stop(options.control.stop, options.time_limit_seconds);
  const std::vector<RunSettings> runs = sweeping::plan_runs(n, options);
  validate(options.resources);
  if (options.directory.empty()) throw InputError("the sweep's folder must have a name");

  Control control = options.control;
  control.stop = stop.token();
  const genetic::DeviceSelection devices(
      {.n = n, .scale = options.scale, .fitness = options.fitness, .islands = runs.size()},
      options.resources, options.control);
  SweepResult result{.csv = sweeping::ResultsFile::path_in(options.directory),
                     .runs_total = runs.size(),
                     .backend = devices.backend()};
  std::vector<RunRecord> records;
  try {
    sweeping::ResultsFile file(options, runs.front(), control.stop);
    const std::vector<RunSettings> to_do = find_runs_to_do(runs, file, control, records);
    result.runs_resumed = records.size();
    run_all(to_do, devices, control, file, records);
    file.sort();
    result.complete = records.size() == runs.size();
  } catch (const Stopped&) {
    control.note(fmt::format("'{}' keeps every run that has finished", result.csv.string()));
  }
  result.runs_done = records.size();
  if (result.complete || records.size() <= kMaxRunsSummarisedAfterStop) {
    result.overall = sweeping::summarise(records);
    result.cells = sweeping::rank_cells(records);
  }
  result.seconds = watch.seconds();
  return result;
}

}  // namespace nqueens
