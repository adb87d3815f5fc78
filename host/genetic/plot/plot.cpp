// `plot`: recognises a sweep's CSV or a run's log, and draws its figures.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "host/genetic/generation_log.hpp"
#include "host/genetic/plot/figures.hpp"
#include "host/genetic/sweep/cell_labels.hpp"
#include "host/io/plot/gnuplot.hpp"
#include "host/support/stop.hpp"
#include "host/support/strings.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens {
namespace {

/// Drops repeated rows and warns of mixed experiments, because the confidence intervals assume
/// independent runs of one experiment.
std::vector<sweeping::RunRecord> distinct_runs(std::vector<sweeping::RunRecord> runs,
                                               const Control& control) {
  std::set<std::string> rows;
  std::map<int, std::set<std::string>> scales_by_size;
  StopPoll poll(control.stop);
  const std::size_t repeats = std::erase_if(runs, [&](const sweeping::RunRecord& run) {
    poll.tick();
    scales_by_size[run.settings.n].insert(describe_scale(run.settings));
    return run.settings.replicate > 0 && !rows.insert(results_row(run)).second;
  });
  if (repeats > 0)
    control.note(fmt::format("rows left out because they repeat others: {}", repeats));
  const auto mixed = std::ranges::find_if(
      scales_by_size, [](const auto& of_size) { return of_size.second.size() > 1; });
  if (mixed != scales_by_size.end()) {
    const std::set<std::string>& scales = mixed->second;
    control.note(
        fmt::format("the plots of operators pool different experiments: {}; {}{}", *scales.begin(),
                    *scales.rbegin(),
                    scales.size() > 2 ? fmt::format("; and {} more", scales.size() - 2) : ""));
  }
  return runs;
}

/// Keeps the runs that one of `settings` describes. Each must describe some.
void choose_runs(std::vector<sweeping::RunRecord>& runs, const std::vector<std::string>& settings) {
  std::map<sweeping::CellKey, sweeping::RunSettings> cells;
  for (const sweeping::RunRecord& run : runs) cells.emplace(cell_key(run.settings), run.settings);
  std::set<sweeping::CellKey> chosen;
  for (const std::string& parts : settings) {
    std::vector<sweeping::RunSettings> others;
    for (const auto& [key, cell] : cells) {
      if (is_described_by(cell, parts)) {
        chosen.insert(key);
      } else {
        others.push_back(cell);
      }
    }
    if (others.size() < cells.size()) continue;
    throw InputError(fmt::format("no setting is {}; give some parts of a label, such as '{}'",
                                 in_quotes(parts), sweeping::cell_labels(others).front()));
  }
  std::erase_if(runs, [&](const sweeping::RunRecord& run) {
    return !chosen.contains(cell_key(run.settings));
  });
}

std::vector<plotting::Figure> figures_for(const std::filesystem::path& csv,
                                          const std::vector<std::string>& settings,
                                          const Control& control) {
  const std::string name = csv.string();
  CsvReader reader(csv, {sweeping::kResultsKeyColumn, kLogKeyColumn}, control.stop);
  const auto some = [&](auto rows) {
    if (rows.empty()) throw InputError(fmt::format("'{}' has no rows to draw", name));
    return rows;
  };
  if (reader.has(sweeping::kResultsKeyColumn)) {
    std::vector<sweeping::RunRecord> runs;
    while (auto run = sweeping::next_result(reader)) runs.push_back(std::move(*run));
    runs = some(std::move(runs));
    if (!settings.empty()) choose_runs(runs, settings);
    runs = distinct_runs(std::move(runs), control);
    std::vector<plotting::Figure> figures = plotting::sweep_figures(runs);
    std::ranges::move(plotting::effort_figures(runs), std::back_inserter(figures));
    return figures;
  }
  if (reader.has(kLogKeyColumn) && !settings.empty())
    throw InputError(
        fmt::format("'{}' is a run's log, so it has no settings to choose from", name));
  if (reader.has(kLogKeyColumn)) return {plotting::log_figure(some(read_log(reader)))};
  throw InputError(
      fmt::format("'{}' is neither a sweep's CSV, whose header has '{}', nor a run's log, whose "
                  "header has '{}'. For a bench, give its bench.json",
                  name, sweeping::kResultsKeyColumn, kLogKeyColumn));
}

}  // namespace

PlotResult plot(const std::filesystem::path& csv, const std::filesystem::path& directory,
                const Control& control) {
  return plot(csv, directory, {}, control);
}

PlotResult plot(const std::filesystem::path& csv, const std::filesystem::path& directory,
                const std::vector<std::string>& settings, const Control& control) {
  try {
    return plotting::draw(figures_for(csv, settings, control), directory / "plots", control);
  } catch (const Stopped&) {
    return {};
  }
}

}  // namespace nqueens
