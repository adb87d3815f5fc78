// The four figures of a sweep. Each panel groups the runs twice, by series and by x position, and
// plots one metric of the runs that are in both groups.
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <set>
#include <utility>

#include "host/genetic/plot/figures.hpp"
#include "host/genetic/sweep/statistics.hpp"

namespace nqueens::plotting {
namespace {

using Runs = std::vector<sweeping::RunRecord>;
using Filter = std::function<bool(const Operators&)>;

/// Selects the runs of one series, or of one position on the x axis.
struct RunGroup {
  std::string label;
  Filter includes;
  double x = 0;
};

using RunGroups = std::vector<RunGroup>;

Runs select(const Runs& runs, const Filter& includes) {
  Runs selected;
  std::ranges::copy_if(runs, std::back_inserter(selected), includes,
                       [](const sweeping::RunRecord& run) { return run.settings.operators; });
  return selected;
}

template <class Value>
Filter where(Value Operators::* setting, Value value) {
  return [=](const Operators& operators) { return operators.*setting == value; };
}

/// A group for each operator of this kind that occurs in the runs.
template <class Choice>
RunGroups by_choice(const Runs& runs, Choice Operators::* setting) {
  std::set<Choice> choices;
  for (const sweeping::RunRecord& run : runs) choices.insert(run.settings.operators.*setting);
  RunGroups groups;
  for (const Choice choice : choices)
    groups.push_back({std::string(to_string(choice)), where(setting, choice)});
  return groups;
}

RunGroups by_survival(const Runs& runs) {
  RunGroups groups{
      {"with elitism", [](const Operators& each) { return each.elitism && !each.elites; }},
      {"without elitism", [](const Operators& each) { return !each.elitism && !each.elites; }}};
  std::set<std::uint64_t> counts;
  for (const sweeping::RunRecord& run : runs) {
    if (const auto& elites = run.settings.operators.elites) counts.insert(*elites);
  }
  for (const std::uint64_t count : counts)
    groups.push_back(
        {fmt::format("elites {}", count), where(&Operators::elites, std::optional(count))});
  return groups;
}

/// A group for each value of `setting` that occurs in the runs.
template <class Number>
RunGroups by_number(const Runs& runs, Number Operators::* setting) {
  std::set<Number> values;
  for (const sweeping::RunRecord& run : runs) values.insert(run.settings.operators.*setting);
  RunGroups groups;
  for (const Number value : values) {
    groups.push_back({fmt::format("{}", value), where(setting, value), static_cast<double>(value)});
  }
  return groups;
}

RunGroups by_crossover_and_cuts(const Runs& runs) {
  std::set<std::pair<Crossover, int>> modes;
  for (const sweeping::RunRecord& run : runs)
    modes.emplace(run.settings.operators.crossover, run.settings.operators.cuts);
  RunGroups groups;
  for (const std::pair<Crossover, int>& mode : modes) {
    groups.push_back(
        {mode.first == Crossover::multi ? fmt::format("multi {}", mode.second)
                                        : std::string(to_string(mode.first)),
         [mode](const Operators& each) { return std::pair(each.crossover, each.cuts) == mode; },
         static_cast<double>(groups.size())});
  }
  return groups;
}

/// What a panel shows on its y axis, and how to compute that from a set of runs.
struct Metric {
  const char* y_label;
  Mark (*of)(const Runs&);
  std::optional<double> y_top{};
};

constexpr Metric kMedian{"Generations to a solution (median)", [](const Runs& runs) {
                           const Interval median = sweeping::summarise(runs).median_generations;
                           return Mark{.y = median.value, .low = median.low, .high = median.high};
                         }};

constexpr Metric kSuccess{
    "Runs solved (%)",
    [](const Runs& runs) {
      const Interval rate = sweeping::summarise(runs).success_rate;
      return Mark{.y = 100 * rate.value, .low = 100 * rate.low, .high = 100 * rate.high};
    },
    100};

constexpr Metric kSpread{
    "Generations to a solution", [](const Runs& runs) {
      const std::vector<double> sorted = sweeping::generations_to_solve(runs);
      const auto at = [&](double share) { return sweeping::quantile(sorted, share); };
      return Mark{
          .y = at(0.5),
          .low = at(0.05),
          .high = at(0.95),
          .box_low = at(0.25),
          .box_high = at(0.75),
          .note = fmt::format("{:.0f}%", 100 * sweeping::summarise(runs).success_rate.value)};
    }};

/// The figures of the runs that have one N.
class SweepFigures {
 public:
  /// The series come from `all` the runs, so that each has one colour at every N.
  SweepFigures(const Runs& all, int n)
      : n_(n),
        crossovers_(by_choice(all, &Operators::crossover)),
        elitisms_(by_survival(all)),
        mutations_(by_choice(all, &Operators::mutation)) {
    for (const sweeping::RunRecord& run : all) {
      if (run.settings.n != n) continue;
      runs_.push_back(run);
      limit_ = std::max(limit_, static_cast<double>(run.generations));
    }
  }

  [[nodiscard]] Figure speed_by_mutation_mode() const {
    Figure figure{"speed_by_mutation_mode", "Speed by mutation probability, mutation and crossover",
                  kIntervals};
    // Elitism gets separate panels, because it reverses the effect of a high mutation probability.
    for (const RunGroup& elitism : elitisms_) {
      for (const RunGroup& mutation : mutations_) {
        const Runs runs = select(select(runs_, elitism.includes), mutation.includes);
        if (runs.empty()) continue;
        const Panel labelled{fmt::format("{} mutation, {}", mutation.label, elitism.label),
                             "Mutation probability", "", Style::joined_points};
        figure.panels.push_back(panel(labelled, kMedian, runs, crossovers_,
                                      by_number(runs_, &Operators::mutation_probability)));
      }
    }
    return figure;
  }

  [[nodiscard]] Figure elitism_effect() const {
    return {"elitism_effect", "The effect of elitism", kIntervals,
            success_and_speed(kModeLabel, Style::points, runs_, elitisms_,
                              by_crossover_and_cuts(runs_))};
  }

  [[nodiscard]] Figure distribution_by_mode() const {
    return {"distribution_by_mode",
            "Generations to a solution, by crossover and mutation",
            "Boxes show the quartiles, whiskers 5% and 95%, and figures the share solved",
            {panel({"", kModeLabel, "", Style::boxes}, kSpread, runs_, mutations_,
                   by_crossover_and_cuts(runs_))}};
  }

  [[nodiscard]] Figure multi_cut_performance() const {
    const Runs multi = select(runs_, where(&Operators::crossover, Crossover::multi));
    return {"multi_cut_performance", "Multi-cut crossover, by number of cuts and mutation",
            kIntervals,
            multi.empty() ? std::vector<Panel>()
                          : success_and_speed("Cuts", Style::joined_points, multi, mutations_,
                                              by_number(multi, &Operators::cuts))};
  }

 private:
  static constexpr const char* kIntervals = "Bars are 95% intervals; other settings are pooled";
  static constexpr const char* kModeLabel = "Crossover (multi: with its cuts)";

  [[nodiscard]] std::vector<Panel> success_and_speed(const char* x_label, Style style,
                                                     const Runs& runs, const RunGroups& series,
                                                     const RunGroups& x_groups) const {
    return {panel({"Success", x_label, "", style}, kSuccess, runs, series, x_groups),
            panel({"Speed", x_label, "", style}, kMedian, runs, series, x_groups)};
  }

  [[nodiscard]] Panel panel(Panel labelled, const Metric& metric, const Runs& runs,
                            const RunGroups& series, const RunGroups& x_groups) const {
    labelled.y_label = metric.y_label;
    labelled.y_top = metric.y_top;
    labelled.ceiling = limit_;
    labelled.group = n_;
    for (const RunGroup& x_group : x_groups) labelled.ticks.push_back({x_group.x, x_group.label});
    for (const RunGroup& group : series) {
      const Runs of_series = select(runs, group.includes);
      std::vector<Mark>& marks = labelled.series.emplace_back(Series{group.label}).marks;
      for (const RunGroup& x_group : x_groups) {
        const Runs here = select(of_series, x_group.includes);
        if (!here.empty()) marks.emplace_back(metric.of(here)).x = x_group.x;
      }
    }
    return labelled;
  }

  int n_;
  RunGroups crossovers_;
  RunGroups elitisms_;
  RunGroups mutations_;
  Runs runs_;
  double limit_ = 0;  ///< In generations: the height at which an infinite value is drawn.
};

}  // namespace

std::vector<int> sizes_drawn(std::span<const sweeping::RunRecord> runs) {
  std::set<int> sizes;
  for (const sweeping::RunRecord& run : runs) sizes.insert(run.settings.n);
  return spaced_out(std::vector(sizes.begin(), sizes.end()), kMaxSizesDrawn);
}

std::vector<Figure> sweep_figures(std::span<const sweeping::RunRecord> runs) {
  const Runs all(runs.begin(), runs.end());
  const std::vector<int> sizes = sizes_drawn(runs);
  std::vector<Figure> figures;
  for (const int n : sizes) {
    const SweepFigures of_size(all, n);
    std::vector<Figure> own{of_size.speed_by_mutation_mode(), of_size.elitism_effect(),
                            of_size.distribution_by_mode(), of_size.multi_cut_performance()};
    for (std::size_t i = 0; i < own.size(); ++i) {
      if (figures.size() == i) figures.push_back({own[i].name, own[i].title, own[i].subtitle});
      for (Panel& panel : own[i].panels) {
        if (sizes.size() > 1)
          panel.title = fmt::format("N={}{}{}", n, panel.title.empty() ? "" : ": ", panel.title);
        figures[i].panels.push_back(std::move(panel));
      }
    }
  }
  std::erase_if(figures, [](const Figure& figure) { return figure.panels.empty(); });
  // A CSV with only the first eight columns has no N.
  const std::string size = sizes.size() == 1 && sizes[0] > 0 ? fmt::format("N={}, ", sizes[0]) : "";
  for (Figure& figure : figures)
    figure.subtitle =
        fmt::format("{}{} runs in the sweep. {}.", size, runs.size(), figure.subtitle);
  return figures;
}

}  // namespace nqueens::plotting
