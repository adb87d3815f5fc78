// Builds the figures for a sweep or for a run's log. The input must not be empty.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "host/genetic/sweep/run_record.hpp"
#include "host/io/plot/figure.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::plotting {

/// The names that a sweep's figures can have, so that their files can be checked before it runs.
inline constexpr std::array<std::string_view, 8> kSweepFigureNames{"speed_by_mutation_mode",
                                                                   "elitism_effect",
                                                                   "distribution_by_mode",
                                                                   "multi_cut_performance",
                                                                   "solved_by_evaluations",
                                                                   "convergence",
                                                                   "scaling",
                                                                   "scaling_by_population"};

/// A figure has a panel, or a row of them, for at most this many values of N.
inline constexpr std::size_t kMaxSizesDrawn = 3;

/// All the items, or `most` of them evenly spaced from the first to the last.
template <class Item>
std::vector<Item> spaced_out(const std::vector<Item>& items, std::size_t most) {
  if (items.size() <= most) return items;
  std::vector<Item> chosen;
  chosen.reserve(most);
  for (std::size_t i = 0; i < most; ++i)
    chosen.push_back(items[i * (items.size() - 1) / (most - 1)]);
  return chosen;
}

/// The values of N that get panels, in ascending order.
[[nodiscard]] std::vector<int> sizes_drawn(std::span<const sweeping::RunRecord> runs);

// These two leave out any figure for which the runs lack data.

/// The first four of those figures. They pool the settings that they do not show, but never sizes.
[[nodiscard]] std::vector<Figure> sweep_figures(std::span<const sweeping::RunRecord> runs);

/// The others, which are sized for a paper's column.
[[nodiscard]] std::vector<Figure> effort_figures(std::span<const sweeping::RunRecord> runs);

[[nodiscard]] Figure log_figure(std::span<const Generation> generations);

}  // namespace nqueens::plotting
