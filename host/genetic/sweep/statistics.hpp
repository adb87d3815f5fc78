// A run that failed would have needed more generations than it had, so it ranks after every run
// that finished, and is never averaged in.
#pragma once

#include <span>
#include <vector>

#include "host/genetic/sweep/run_record.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens::sweeping {

/// In ascending order, with infinity for each failed run.
[[nodiscard]] std::vector<double> generations_to_solve(std::span<const RunRecord> runs);

/// Interpolates between neighbours, and so is infinite if either is. `sorted` is not empty.
[[nodiscard]] double quantile(std::span<const double> sorted, double share);

/// Wilson's interval for the success rate; order statistics for the median's, which needs six runs
/// to be any narrower than 0 to infinity.
[[nodiscard]] RunStatistics summarise(std::span<const RunRecord> runs);

/// Most often solved first; then fewest generations.
[[nodiscard]] std::vector<CellStatistics> rank_cells(std::span<const RunRecord> runs);

}  // namespace nqueens::sweeping
