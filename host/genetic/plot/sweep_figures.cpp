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

/// The runs of one series, or at one place on the x axis.
struct Group {
  std::string label;
  Filter includes;
  double x = 0;
};

using Groups = std::vector<Group>;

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

template <class Choice>
Groups by_choice(Choice Operators::* setting, std::initializer_list<Choice> choices) {
  Groups groups;
  for (const Choice choice : choices)
    groups.push_back({std::string(to_string(choice)), where(setting, choice)});
  return groups;
}

/// A group for each value that the runs have.
template <class Number>
Groups by_number(const Runs& runs, Number Operators::* setting) {
  std::set<Number> values;
  for (const sweeping::RunRecord& run : runs) values.insert(run.settings.operators.*setting);
  Groups groups;
  for (const Number value : values) {
    groups.push_back({fmt::format("{}", value), where(setting, value), static_cast<double>(value)});
  }
  return groups;
}

Groups by_crossover_and_cuts(const Runs& runs) {
  std::set<std::pair<Crossover, int>> modes;
  for (const sweeping::RunRecord& run : runs)
    modes.emplace(run.settings.operators.crossover, run.settings.operators.cuts);
  Groups groups;
  for (const std::pair<Crossover, int>& mode : modes) {
    groups.push_back(
        {mode.first == Crossover::multi ? fmt::format("multi {}", mode.second)
                                        : std::string(to_string(mode.first)),
         [mode](const Operators& each) { return std::pair(each.crossover, each.cuts) == mode; },
         static_cast<double>(groups.size())});
  }
  return groups;
}

struct Measure {
  const char* y_label;
  Mark (*of)(const Runs&);
  std::optional<double> y_top{};
};

constexpr Measure kMedian{"Generations to a solution (median)", [](const Runs& runs) {
                            const Interval median = sweeping::summarise(runs).median_generations;
                            return Mark{.y = median.value, .low = median.low, .high = median.high};
                          }};

constexpr Measure kSuccess{
    "Runs solved (%)",
    [](const Runs& runs) {
      const Interval rate = sweeping::summarise(runs).success_rate;
      return Mark{.y = 100 * rate.value, .low = 100 * rate.low, .high = 100 * rate.high};
    },
    100};

constexpr Measure kSpread{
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

class Drawing {
 public:
  explicit Drawing(std::span<const sweeping::RunRecord> runs) : runs_(runs.begin(), runs.end()) {
    for (const sweeping::RunRecord& run : runs) {
      limit_ = std::max({limit_, static_cast<double>(run.generations),
                         run.solved ? 0 : static_cast<double>(run.settings.scale.generations)});
    }
  }

  [[nodiscard]] Figure speed_by_mutation_mode() const {
    Figure figure{"speed_by_mutation_mode", "Speed by mutation probability, mutation and crossover",
                  subtitle(kIntervals)};
    const Groups crossovers =
        by_choice(&Operators::crossover, {Crossover::cutfill, Crossover::pmx, Crossover::multi});
    // Elitism has panels of its own, since it reverses what a high probability does.
    for (const Group& elitism : elitisms_) {
      for (const Group& mutation : mutations_) {
        const Runs runs = select(select(runs_, elitism.includes), mutation.includes);
        if (runs.empty()) continue;
        const Panel labelled{fmt::format("{} mutation, {}", mutation.label, elitism.label),
                             "Mutation probability", "", Style::joined_points};
        figure.panels.push_back(panel(labelled, kMedian, runs, crossovers,
                                      by_number(runs_, &Operators::mutation_probability)));
      }
    }
    return figure;
  }

  [[nodiscard]] Figure elitism_effect() const {
    return {"elitism_effect", "The effect of elitism", subtitle(kIntervals),
            success_and_speed(kModeLabel, Style::points, runs_, elitisms_,
                              by_crossover_and_cuts(runs_))};
  }

  [[nodiscard]] Figure distribution_by_mode() const {
    return {"distribution_by_mode",
            "Generations to a solution, by crossover and mutation",
            subtitle("Boxes show the quartiles, whiskers 5% and 95%, and figures the share solved"),
            {panel({"", kModeLabel, "", Style::boxes}, kSpread, runs_, mutations_,
                   by_crossover_and_cuts(runs_))}};
  }

  [[nodiscard]] Figure multi_cut_performance() const {
    const Runs multi = select(runs_, where(&Operators::crossover, Crossover::multi));
    return {"multi_cut_performance", "Multi-cut crossover, by number of cuts and mutation",
            subtitle(kIntervals),
            success_and_speed("Cuts", Style::joined_points, multi, mutations_,
                              by_number(multi, &Operators::cuts))};
  }

 private:
  static constexpr const char* kIntervals = "Bars are 95% intervals; other settings are pooled";
  static constexpr const char* kModeLabel = "Crossover (multi: with its cuts)";

  [[nodiscard]] std::string subtitle(const char* legend) const {
    const int n = runs_.front().settings.n;
    const bool one_size =
        n > 0 && std::ranges::all_of(runs_, [n](const auto& run) { return run.settings.n == n; });
    return fmt::format("{}{} runs in the sweep. {}.", one_size ? fmt::format("N={}, ", n) : "",
                       runs_.size(), legend);
  }

  [[nodiscard]] std::vector<Panel> success_and_speed(const char* x_label, Style style,
                                                     const Runs& runs, const Groups& series,
                                                     const Groups& places) const {
    return {panel({"Success", x_label, "", style}, kSuccess, runs, series, places),
            panel({"Speed", x_label, "", style}, kMedian, runs, series, places)};
  }

  [[nodiscard]] Panel panel(Panel labelled, const Measure& measure, const Runs& runs,
                            const Groups& series, const Groups& places) const {
    labelled.y_label = measure.y_label;
    labelled.y_top = measure.y_top;
    labelled.ceiling = limit_;
    for (const Group& place : places) labelled.ticks.push_back({place.x, place.label});
    for (const Group& group : series) {
      const Runs of_series = select(runs, group.includes);
      std::vector<Mark>& marks = labelled.series.emplace_back(Series{group.label}).marks;
      for (const Group& place : places) {
        const Runs here = select(of_series, place.includes);
        if (!here.empty()) marks.emplace_back(measure.of(here)).x = place.x;
      }
    }
    return labelled;
  }

  Runs runs_;
  double limit_ = 0;
  Groups elitisms_{{"with elitism", where(&Operators::elitism, true)},
                   {"without elitism", where(&Operators::elitism, false)}};
  Groups mutations_ = by_choice(&Operators::mutation, {Mutation::swap, Mutation::bitwise});
};

}  // namespace

std::vector<Figure> sweep_figures(std::span<const sweeping::RunRecord> runs) {
  const Drawing drawing(runs);
  return {drawing.speed_by_mutation_mode(), drawing.elitism_effect(),
          drawing.distribution_by_mode(), drawing.multi_cut_performance()};
}

}  // namespace nqueens::plotting
