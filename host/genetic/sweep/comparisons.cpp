#include "host/genetic/sweep/comparisons.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/genetic/sweep/cell_labels.hpp"
#include "host/genetic/sweep/rank_test.hpp"
#include "host/support/stop.hpp"

namespace nqueens::sweeping {
namespace {

constexpr std::size_t kMaxComparisons = 200'000;

}  // namespace

std::vector<CellComparison> compare_cells(std::span<const CellRuns> ranked,
                                          const Control& control) {
  std::vector<CellComparison> comparisons;
  for (std::size_t first = 0; first < ranked.size(); ++first) {
    const int n = ranked[first].settings().n;
    for (std::size_t second = first + 1; second < ranked.size() && ranked[second].settings().n == n;
         ++second)
      comparisons.push_back({first, second});
    if (comparisons.size() > kMaxComparisons) {
      control.note(fmt::format("the settings are not compared, because there are over {} pairs",
                               kMaxComparisons));
      return {};
    }
  }
  std::vector<std::vector<double>> samples;
  samples.reserve(ranked.size());
  std::vector<double> budgets;
  for (const CellRuns& cell : ranked) {
    samples.push_back(evaluations_to_solve(cell.runs));
    budgets.push_back(cell.budget());
  }
  std::vector<double> p_values;
  StopPoll poll(control.stop);
  for (CellComparison& pair : comparisons) {
    poll.tick();
    const RankTest test = mann_whitney(samples[pair.first], samples[pair.second],
                                       std::min(budgets[pair.first], budgets[pair.second]));
    p_values.push_back(pair.p_value = test.p_value);
    pair.effect_size = test.first_is_lower;
  }
  const std::vector<double> adjusted = holm(p_values);
  for (std::size_t i = 0; i < comparisons.size(); ++i)
    comparisons[i].adjusted_p_value = adjusted[i];
  return comparisons;
}

std::string comparisons_csv(std::span<const CellRuns> ranked,
                            std::span<const CellComparison> comparisons) {
  std::vector<RunSettings> cells;
  for (const CellRuns& cell : ranked)
    cells.emplace_back(cell.settings()).n = 0;  // N has its own column.
  const std::vector<std::string> labels = cell_labels(cells);
  std::string text =
      "n,first,second,p_value,adjusted_p_value,effect_size,first_expected_evaluations,"
      "second_expected_evaluations\n";
  for (const CellComparison& pair : comparisons) {
    const CellRuns& first = ranked[pair.first];
    text +=
        fmt::format("{},\"{}\",\"{}\",{:.6g},{:.6g},{:.6g},{:.6g},{:.6g}\n", first.settings().n,
                    labels[pair.first], labels[pair.second], pair.p_value, pair.adjusted_p_value,
                    pair.effect_size, first.statistics.expected_evaluations.value,
                    ranked[pair.second].statistics.expected_evaluations.value);
  }
  return text;
}

}  // namespace nqueens::sweeping
