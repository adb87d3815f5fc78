// `sweep`: runs whatever part of a grid its file lacks, and summarises the whole.
#include "nqueens/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "host/genetic/evolve/device_selection.hpp"
#include "host/genetic/sweep/comparisons.hpp"
#include "host/genetic/sweep/grid.hpp"
#include "host/genetic/sweep/results_file.hpp"
#include "host/genetic/sweep/statistics.hpp"
#include "host/genetic/sweep/sweep_batch.hpp"
#include "host/support/files.hpp"
#include "host/support/progress_reporter.hpp"
#include "host/support/stop.hpp"
#include "host/support/stopwatch.hpp"
#include "host/system/resources.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

using sweeping::RunRecord;
using sweeping::RunSettings;

/// The statistics of a million runs take over a second.
constexpr std::size_t kMaxRunsSummarisedAfterStop = 200'000;

using DevicesByScale = std::map<sweeping::ScaleKey, genetic::DeviceSelection>;

/// Throws `MachineError` before any run starts if one would not fit.
DevicesByScale select_devices(std::span<const RunSettings> runs, const SweepOptions& options,
                              const Control& control) {
  std::map<sweeping::ScaleKey, genetic::EvolveJob> jobs;
  for (const RunSettings& run : runs) {
    genetic::EvolveJob job{.n = run.n,
                           .scale = run.scale,
                           .fitness = options.fitness,
                           .islands = 0,
                           .islands_at_once = run.islands};
    // Let the offspring follow the population, so that an error can name the largest that would
    // fit.
    if (job.scale.offspring == job.scale.population) job.scale.offspring.reset();
    jobs.try_emplace(scale_key(run), job).first->second.islands += run.islands;
  }
  DevicesByScale devices;
  for (const auto& [scale, job] : jobs) {
    if (!devices.empty()) throw_if_stopped(control.stop);
    devices.try_emplace(scale, job, options.resources, control);
  }
  return devices;
}

/// Adds each run that finishes to the file and to `records`. The scales take turns, a batch each,
/// so that a stopped sweep has some of every one.
void run_all(std::span<const RunSettings> runs, const DevicesByScale& devices,
             bool records_progress, const Control& control, sweeping::ResultsFile& file,
             std::vector<RunRecord>& records) {
  std::map<sweeping::ScaleKey, std::vector<RunSettings>> by_scale;
  for (const RunSettings& run : runs) by_scale[scale_key(run)].push_back(run);
  ProgressReporter progress(control, runs.size());
  const std::stop_token& stop = control.stop;
  std::uint64_t done = 0;
  for (std::size_t turn = 0; done < runs.size() && !stop.stop_requested(); ++turn) {
    for (const auto& [scale, own] : by_scale) {
      const genetic::DeviceSelection& selection = devices.at(scale);
      const std::size_t batch_size =
          std::max<std::size_t>(1, selection.batch_size() / own.front().islands);
      const std::size_t first = turn * batch_size;
      if (first >= own.size() || stop.stop_requested()) continue;
      sweeping::SweepBatch(std::span(own).subspan(first, std::min(batch_size, own.size() - first)),
                           selection, records_progress)
          .run(stop, [&](std::vector<RunRecord> finished) {
            for (RunRecord& record : finished) file.add(records.emplace_back(std::move(record)));
            progress.tick(done += finished.size());
          });
    }
  }
}

/// Returns the runs that the file lacks, and adds the others to `records`. Throws `Stopped`.
std::vector<RunSettings> find_runs_to_do(std::span<const RunSettings> runs,
                                         const sweeping::ResultsFile& file, bool needs_progress,
                                         const Control& control, std::vector<RunRecord>& records) {
  StopPoll poll(control.stop);
  std::vector<RunSettings> to_do;
  std::size_t others = file.size();
  for (const RunSettings& run : runs) {
    poll.tick();
    const RunRecord* record = file.find(run);
    others -= record != nullptr ? 1 : 0;
    if (record != nullptr && !(needs_progress && record->progress.empty())) {
      records.push_back(*record);
    } else {
      to_do.push_back(run);
    }
  }
  if (const auto lacking =
          std::ranges::count_if(records, [](const RunRecord& run) { return !run.trials; });
      lacking > 0) {
    control.note(
        fmt::format("{} runs in the file have no count of trials, so it is estimated; delete their "
                    "rows to have "
                    "them run again",
                    lacking));
  }
  if (others > 0) {
    control.note(fmt::format(
        "the file also has {} runs from outside this grid; they stay in it and in its plots",
        others));
  }
  return to_do;
}

/// Fills in the statistics, and for a complete sweep compares the cells and writes that file.
void add_statistics(std::span<const RunRecord> records,
                    const std::filesystem::path& comparisons_path, const Control& control,
                    SweepResult& result) {
  if (!result.complete && records.size() > kMaxRunsSummarisedAfterStop) return;
  result.overall = sweeping::summarise(records);
  const std::vector<sweeping::CellRuns> ranked = sweeping::rank_cells(records);
  for (const sweeping::CellRuns& cell : ranked) {
    const RunSettings& run = cell.settings();
    result.cells.push_back({run.operators, cell.statistics, run.n, run.scale, run.islands,
                            run.migration_interval, run.restart_after});
  }
  if (!result.complete) return;
  try {
    result.comparisons = sweeping::compare_cells(ranked, control);
    write_file(comparisons_path, sweeping::comparisons_csv(ranked, result.comparisons));
  } catch (const Stopped&) {
    result.complete = false;
  }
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
  const std::filesystem::path comparisons = options.directory / sweeping::kComparisonsName;
  require_folder_or_nothing(options.directory);
  require_replaceable({{comparisons, sweeping::kComparisonsFile}});
  SweepResult result{.csv = sweeping::ResultsFile::path_in(options.directory),
                     .runs_total = runs.size()};
  std::vector<RunRecord> records;
  records.reserve(runs.size());
  try {
    const DevicesByScale devices = select_devices(runs, options, control);
    for (const auto& [scale, selection] : devices) {
      if (selection.backend() == Backend::cuda) result.backend = Backend::cuda;
    }
    sweeping::ResultsFile file(n, options, control.stop);
    control.note(fmt::format("{} runs{} {}", runs.size(),
                             devices.size() == 1 ? " of" : ", starting with",
                             describe_scale(runs.front())));
    const std::vector<RunSettings> to_do =
        find_runs_to_do(runs, file, options.log, control, records);
    result.runs_resumed = records.size();
    run_all(to_do, devices, options.log, control, file, records);
    file.sort();
    result.complete = records.size() == runs.size();
  } catch (const Stopped&) {
    control.note(fmt::format("'{}' keeps every run that has finished", result.csv.string()));
  }
  result.runs_done = records.size();
  add_statistics(records, comparisons, control, result);
  result.seconds = watch.seconds();
  return result;
}

}  // namespace nqueens
