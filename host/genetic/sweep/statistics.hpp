// Summary statistics of a sweep's runs. An unsolved run would have needed more generations than it
// was allowed, so it ranks after every solved run and is never averaged in.
#pragma once

#include <span>
#include <vector>

#include "host/genetic/sweep/run_record.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens::sweeping {

/// Each run's generations or cost, in ascending order, with infinity for an unsolved run.
[[nodiscard]] std::vector<double> generations_to_solve(std::span<const RunRecord> runs);
[[nodiscard]] std::vector<double> evaluations_to_solve(std::span<const RunRecord> runs);

/// Interpolates between two neighbours, so it is infinite if either is. `sorted` must not be empty.
[[nodiscard]] double quantile(std::span<const double> sorted, double share);

/// Intervals are 95%: Wilson's for the success rate, from order statistics for the median, and by
/// the delta method for the expected running time. With too few runs, an interval is 0 to infinity.
[[nodiscard]] RunStatistics summarise(std::span<const RunRecord> runs);

/// The runs of one cell.
struct CellRuns {
  std::vector<RunRecord> runs;
  RunStatistics statistics;

  [[nodiscard]] const RunSettings& settings() const { return runs.front().settings; }

  /// The cost up to which every run is known to have succeeded or not.
  [[nodiscard]] double budget() const;
};

/// In the order of `SweepResult::cells`.
[[nodiscard]] std::vector<CellRuns> rank_cells(std::span<const RunRecord> runs);

}  // namespace nqueens::sweeping
