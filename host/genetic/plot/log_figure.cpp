// The figure for one run: fitness and variety against generation.
#include <fmt/format.h>

#include "host/genetic/plot/figures.hpp"

namespace nqueens::plotting {

Figure log_figure(std::span<const Generation> generations) {
  constexpr std::size_t kMaxPoints = 2000;
  Panel fitness{.title = "Fitness",
                .x_label = "Generation",
                .y_label = "Fitness, 1 / (1 + conflicts)",
                .style = Style::lines,
                .series = {{"best"}, {"mean"}, {"worst"}}};
  Panel diversity{.title = "Diversity",
                  .x_label = "Generation",
                  .y_label = "Genes unlike the best board's (%)",
                  .style = Style::lines,
                  .y_top = 100,
                  .series = {{"diversity"}}};
  Panel entropy{.title = "Entropy",
                .x_label = "Generation",
                .y_label = "Bits a gene",
                .style = Style::lines,
                .series = {{"entropy"}}};
  Panel distinct{.title = "Different boards",
                 .x_label = "Generation",
                 .y_label = "Boards",
                 .style = Style::lines,
                 .series = {{"different boards"}}};
  const std::size_t step = (generations.size() / kMaxPoints) + 1;
  for (std::size_t i = 0; i < generations.size(); ++i) {
    if (i % step != 0 && i + 1 != generations.size()) continue;
    const Generation& generation = generations[i];
    const auto x = static_cast<double>(generation.number);
    fitness.series[0].marks.push_back({x, fitness_of(generation.best_conflicts)});
    fitness.series[1].marks.push_back({x, generation.mean_fitness});
    fitness.series[2].marks.push_back({x, fitness_of(generation.worst_conflicts)});
    diversity.series[0].marks.push_back({x, 100 * generation.diversity});
    if (generation.distinct_boards == 0) continue;
    entropy.series[0].marks.push_back({x, generation.entropy});
    distinct.series[0].marks.push_back({x, static_cast<double>(generation.distinct_boards)});
  }
  std::vector<Panel> panels{fitness, diversity, entropy, distinct};
  std::erase_if(panels, [](const Panel& panel) { return panel.series[0].marks.empty(); });
  return {"evolution", "One run, generation by generation",
          fmt::format("Conflicts of the best board: {} at first, and {} in generation {}.",
                      generations.front().best_conflicts, generations.back().best_conflicts,
                      generations.back().number),
          panels};
}

}  // namespace nqueens::plotting
