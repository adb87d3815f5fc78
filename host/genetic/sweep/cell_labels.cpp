#include "host/genetic/sweep/cell_labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace nqueens::sweeping {
namespace {

using Describe = std::string (*)(const RunSettings&);

/// In the order in which a label has them.
constexpr std::array<Describe, 11> kSettingLabels{
    [](const RunSettings& cell) { return fmt::format("N={}", cell.n); },
    [](const RunSettings& cell) { return fmt::format("population {}", cell.scale.population); },
    [](const RunSettings& cell) {
      const Scale& scale = cell.scale;
      const bool is_default =
          scale.offspring == scale.population - cell.operators.elites.value_or(0);
      return is_default ? "" : fmt::format("offspring {}", scale.offspring.value_or(0));
    },
    [](const RunSettings& cell) { return fmt::format("islands {}", cell.islands); },
    [](const RunSettings& cell) {
      const Selection selection = cell.operators.selection;
      return selection == Selection::tournament
                 ? fmt::format("tournament {}", cell.scale.tournament)
                 : std::string(to_string(selection));
    },
    [](const RunSettings& cell) {
      const Crossover crossover = cell.operators.crossover;
      return crossover == Crossover::multi ? fmt::format("multi-{}", cell.operators.cuts)
                                           : std::string(to_string(crossover));
    },
    [](const RunSettings& cell) {
      return fmt::format("pc={}", cell.operators.crossover_probability);
    },
    [](const RunSettings& cell) { return std::string(to_string(cell.operators.mutation)); },
    [](const RunSettings& cell) {
      return fmt::format("pm={}", cell.operators.mutation_probability);
    },
    [](const RunSettings& cell) -> std::string {
      if (cell.operators.elites) return fmt::format("elites {}", *cell.operators.elites);
      return cell.operators.elitism ? "elitism" : "no elitism";
    },
    [](const RunSettings& cell) {
      return fmt::format("local search {}", cell.scale.local_search);
    }};

}  // namespace

std::vector<std::string> cell_labels(std::span<const RunSettings> cells) {
  std::vector<std::string> labels(cells.size());
  for (const Describe describe : kSettingLabels) {
    if (std::ranges::adjacent_find(cells, std::not_equal_to<>(), describe) == cells.end()) continue;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::string part = describe(cells[i]);
      labels[i] += labels[i].empty() || part.empty() ? part : ", " + part;
    }
  }
  std::ranges::replace(labels, "", cells.size() == 1 ? "all runs" : "default offspring");
  return labels;
}

}  // namespace nqueens::sweeping
