#include "host/genetic/sweep/cell_labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <sstream>

namespace nqueens::sweeping {
namespace {

using Describe = std::string (*)(const RunSettings&);

/// In the order in which a label has them.
constexpr std::array<Describe, 14> kSettingLabels{
    [](const RunSettings& cell) { return fmt::format("N={}", cell.n); },
    [](const RunSettings& cell) { return fmt::format("population {}", cell.scale.population); },
    [](const RunSettings& cell) {
      const Scale& scale = cell.scale;
      const bool is_default =
          scale.offspring == scale.population - cell.operators.elites.value_or(0);
      return is_default ? "" : fmt::format("offspring {}", scale.offspring.value_or(0));
    },
    [](const RunSettings& cell) { return fmt::format("islands {}", cell.islands); },
    [](const RunSettings& cell) { return fmt::format("migration {}", cell.migration_interval); },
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
    [](const RunSettings& cell) { return fmt::format("local search {}", cell.scale.local_search); },
    [](const RunSettings& cell) {
      return cell.restart_after == 0 ? "no restarts"
                                     : fmt::format("restart {}", cell.restart_after);
    },
    [](const RunSettings& cell) {
      const auto budget = cell.scale.max_evaluations;
      return budget ? fmt::format("budget {}", *budget) : "no budget";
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

bool is_described_by(const RunSettings& cell, std::string_view parts) {
  // `fold_name` would take 0.5 for 05.
  const auto folded = [](std::string text) {
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '='; });
    for (char& letter : text)
      letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return text;
  };
  std::istringstream items(folded(std::string(parts)));
  for (std::string part; std::getline(items, part, ',');) {
    if (std::ranges::none_of(kSettingLabels, [&](Describe describe) {
          const std::string own = folded(describe(cell));
          return own == part ||
                 own.starts_with(part + '-');  // multi is each of multi-1 and multi-2.
        }))
      return false;
  }
  return true;
}

}  // namespace nqueens::sweeping
