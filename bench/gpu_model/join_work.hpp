// Counts the work that the join's kernels would do for one unit. Large units are too slow to
// emulate, so the CPU lists their keys and buckets them by the kernels' rules.
#pragma once

#include <array>

#include "cuda/join/table_plan.cuh"
#include "host/engines/join/units.hpp"

namespace gpu_model {

/// A *step* is one trip of one warp through a loop.
struct JoinWork {
  // Generate.
  double part_steps = 0;
  double products = 0;
  double product_steps = 0;
  double keys = 0;

  // Bucket.
  double keys_moved = 0;
  double splits = 0;

  // Match.
  double tasks = 0;
  double table_rows = 0;
  double chunks_tested = 0;
  double chunks_filtered = 0;
  double filter_steps = 0;
  double look_ups = 0;                                                ///< Probes, not steps.
  std::array<double, nqueens::cuda::kMaxTables + 1> look_up_steps{};  ///< By the number of tables.
  double squeeze_steps = 0;
};

/// The work on an H100. `expected_keys`, an estimate of the longer list, sizes the first buffers.
[[nodiscard]] JoinWork work_of(const nqueens::join::Units& units, const nqueens::detail::Join& join,
                               double expected_keys);

}  // namespace gpu_model
