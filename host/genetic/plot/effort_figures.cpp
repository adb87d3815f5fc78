// The figures of a sweep that count effort in evaluations: the share solved, convergence and
// scaling. A curve is one setting, and is never pooled with another.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>

#include "host/genetic/plot/figures.hpp"
#include "host/genetic/sweep/cell_labels.hpp"
#include "host/genetic/sweep/statistics.hpp"

namespace nqueens::plotting {
namespace {

using sweeping::CellRuns;
using sweeping::RunRecord;
using sweeping::RunSettings;

constexpr std::size_t kMaxCurves = 6;
constexpr std::size_t kMaxSteps = 400;

using Cells = std::vector<const CellRuns*>;

/// Clears the settings that vary along a curve, or from panel to panel.
using Forget = RunSettings (*)(RunSettings);

RunSettings without_size(RunSettings cell) {
  cell.n = 0;
  return cell;
}

RunSettings without_size_or_population(RunSettings cell) {
  const std::uint64_t elites = cell.operators.elites.value_or(0);
  if (cell.scale.offspring == cell.scale.population - elites) cell.scale.offspring = 0;
  cell.scale.population = elites;
  return without_size(cell);
}

/// One setting's cells. It has the same label and colour in every panel.
struct Curve {
  std::string label;
  std::size_t pen = 0;
  Cells cells;
};

struct Curves {
  std::vector<Curve> shown;
  std::string subtitle;  ///< A line that says if some are left out.
};

/// If there are too many settings, it takes some that are evenly spaced by their rank at the
/// largest N.
Curves choose_curves(const std::vector<CellRuns>& ranked, Forget forget) {
  std::multimap<int, const CellRuns*, std::greater<>> largest_first;
  for (const CellRuns& cell : ranked) largest_first.emplace(cell.settings().n, &cell);
  std::map<sweeping::CellKey, Cells> settings;
  std::vector<sweeping::CellKey> by_rank;
  for (const auto& [n, cell] : largest_first) {
    const sweeping::CellKey key = cell_key(forget(cell->settings()));
    if (!settings.contains(key)) by_rank.push_back(key);
    settings[key].push_back(cell);
  }
  // Colours follow the file's order, which more runs do not change.
  std::vector<sweeping::CellKey> keys = spaced_out(by_rank, kMaxCurves);
  std::ranges::sort(keys);
  std::vector<RunSettings> named(keys.size());
  std::ranges::transform(keys, named.begin(), [&](const sweeping::CellKey& key) {
    return forget(settings[key].front()->settings());
  });
  Curves curves;
  for (const std::string& label : sweeping::cell_labels(named))
    curves.shown.push_back({label, curves.shown.size(), settings[keys[curves.shown.size()]]});
  if (keys.size() < by_rank.size())
    curves.subtitle =
        fmt::format("\n{} of {} settings, spaced by rank", keys.size(), by_rank.size());
  return curves;
}

std::vector<Mark> share_solved(const CellRuns& cell) {
  std::map<double, double> solved_at{{static_cast<double>(evaluations_by(cell.settings(), 0)), 0}};
  for (const RunRecord& run : cell.runs) solved_at[run.cost()] += run.solved ? 1 : 0;
  std::vector<Mark> marks;
  double solved = 0;
  for (const auto& [cost, count] : solved_at) {
    const double share = 100 * (solved += count) / static_cast<double>(cell.runs.size());
    marks.push_back({cost, share, share, share});
  }
  return spaced_out(marks, kMaxSteps);
}

/// The cost of a generation after the first is taken to be the mean of them all.
double cost_at(const CellRuns& cell, std::uint64_t generation) {
  const auto first = static_cast<double>(evaluations_by(cell.settings(), 0));
  double later = 0;
  double generations = 0;
  for (const RunRecord& run : cell.runs) {
    later += run.cost() - first;
    generations += static_cast<double>(run.generations);
  }
  return first + (static_cast<double>(generation) * later / std::max(1.0, generations));
}

bool has_progress(const CellRuns& cell) {
  return std::ranges::none_of(cell.runs, [](const RunRecord& run) { return run.progress.empty(); });
}

/// A run that has ended keeps its last value, so every point is over all the runs.
std::vector<Mark> best_conflicts(const CellRuns& cell) {
  if (!has_progress(cell)) return {};
  std::set<std::uint64_t> changes{
      std::ranges::max(cell.runs, {}, &RunRecord::generations).generations};
  for (const RunRecord& run : cell.runs) {
    for (const sweeping::Improvement& step : run.progress) changes.insert(step.generation);
  }
  std::vector<Mark> marks;
  for (const std::uint64_t generation :
       spaced_out(std::vector(changes.begin(), changes.end()), kMaxSteps)) {
    std::vector<double> conflicts;
    for (const RunRecord& run : cell.runs) {
      const auto later = std::ranges::upper_bound(run.progress, generation, {},
                                                  &sweeping::Improvement::generation);
      conflicts.push_back(static_cast<double>(std::prev(later)->conflicts));
    }
    std::ranges::sort(conflicts);
    const auto at = [&](double share) { return sweeping::quantile(conflicts, share); };
    marks.push_back({cost_at(cell, generation), at(0.5), at(0.25), at(0.75)});
  }
  return marks;
}

/// Adds a panel like `blank` for each N that has data. `marks_of` takes a curve's cells of that N.
template <class MarksOf>
Figure by_size(Figure figure, const Panel& blank, const std::vector<int>& sizes,
               const Curves& curves, MarksOf marks_of) {
  for (const int n : sizes) {
    Panel panel = blank;
    panel.title = fmt::format("N={}", n);
    for (const auto& [label, pen, all] : curves.shown) {
      Cells cells = all;
      std::erase_if(cells, [n](const CellRuns* cell) { return cell->settings().n != n; });
      if (cells.empty()) continue;
      if (std::vector<Mark> marks = marks_of(cells); !marks.empty())
        panel.series.push_back({label, std::move(marks), pen});
    }
    if (!panel.series.empty()) figure.panels.push_back(std::move(panel));
  }
  figure.subtitle += curves.subtitle;
  figure.fits_column = true;
  return figure;
}

/// The expected running times, against the logarithm of a setting. A cell with no solution keeps
/// what it spent in `box_high`.
template <class ValueOf>
std::vector<Mark> expected_costs(const Cells& cells, ValueOf value_of) {
  std::vector<Mark> marks;
  for (const CellRuns* cell : cells) {
    Interval cost = cell->statistics.expected_evaluations;
    if (std::isinf(cost.high)) cost.low = cost.high = cost.value;  // Too few runs for an interval.
    Mark& mark = marks.emplace_back(
        Mark{std::log2(value_of(cell->settings())), cost.value, cost.low, cost.high});
    for (const RunRecord& run : cell->runs)
      mark.box_high += std::isinf(cost.value) ? run.cost() : 0;
  }
  std::ranges::sort(marks, {}, &Mark::x);
  return marks;
}

/// Gives each panel its ticks, and a ceiling above every finite cost. It drops a panel whose cells
/// have only one value.
Figure with_axes(Figure figure) {
  for (Panel& panel : figure.panels) {
    std::set<double> xs;
    double highest = 0;
    for (const Series& series : panel.series) {
      for (const Mark& mark : series.marks) {
        xs.insert(mark.x);
        panel.ceiling = std::max(panel.ceiling, mark.box_high);
        if (!std::isinf(mark.high)) highest = std::max(highest, 2 * mark.high);
      }
    }
    if (panel.ceiling > 0) panel.ceiling = std::max(panel.ceiling, highest);
    for (const double x : spaced_out(std::vector(xs.begin(), xs.end()), kMaxCurves))
      panel.ticks.push_back({x, fmt::format("{:.0f}", std::exp2(x))});
  }
  std::erase_if(figure.panels, [](const Panel& panel) { return panel.ticks.size() < 2; });
  return figure;
}

Figure scaling_figure() {
  return {"scaling", "Expected running time", "Failed runs are charged; 95% intervals", {}, true};
}

Figure scaling_by_size(const Curves& curves) {
  Figure figure = scaling_figure();
  figure.subtitle += curves.subtitle;
  Panel& panel =
      figure.panels.emplace_back(Panel{"", "N", "Expected evaluations", Style::log_curves});
  for (const auto& [label, pen, cells] : curves.shown)
    panel.series.push_back(
        {label, expected_costs(cells, [](const RunSettings& cell) { return cell.n; }), pen});
  return with_axes(std::move(figure));
}

Figure scaling_by_population(const Curves& curves, const std::vector<int>& sizes) {
  return with_axes(by_size(
      scaling_figure(), {"", "Population", "Expected evaluations", Style::log_curves}, sizes,
      curves, [](const Cells& cells) {
        return expected_costs(cells, [](const RunSettings& cell) { return cell.scale.population; });
      }));
}

}  // namespace

std::vector<Figure> effort_figures(std::span<const RunRecord> runs) {
  const auto lacks_scale = [](const RunRecord& run) {
    return run.settings.n == 0 || run.evaluations == 0 || evaluations_by(run.settings, 0) == 0;
  };
  if (std::ranges::any_of(runs, lacks_scale)) return {};
  const std::vector<CellRuns> ranked = sweeping::rank_cells(runs);
  const std::vector<int> sizes = sizes_drawn(runs);
  const Curves curves = choose_curves(ranked, without_size);
  std::vector<Figure> figures{
      by_size({"solved_by_evaluations", "Runs solved within a budget",
               fmt::format("{} runs in the sweep", runs.size())},
              {.title = "",
               .x_label = "Evaluations",
               .y_label = "Runs solved (%)",
               .style = Style::steps,
               .y_top = 100},
              sizes, curves, [](const Cells& cells) { return share_solved(*cells.front()); }),
      by_size({"convergence", "Convergence", "Median and quartiles of the runs"},
              {"", "Evaluations", "Fewest conflicts so far", Style::steps}, sizes, curves,
              [](const Cells& cells) { return best_conflicts(*cells.front()); }),
      scaling_by_size(curves),
      scaling_by_population(choose_curves(ranked, without_size_or_population), sizes)};
  if (sizes.size() > 1) figures.back().name = "scaling_by_population";
  std::erase_if(figures, [](const Figure& figure) { return figure.panels.empty(); });
  return figures;
}

}  // namespace nqueens::plotting
