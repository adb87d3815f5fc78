// What the join's kernels would do for one unit. Large units are beyond the emulator, so the CPU
// lists their keys and buckets them by the kernels' rules.
#pragma once

#include <array>

#include "cuda/join/table_plan.cuh"
#include "host/engines/join/units.hpp"

namespace gpu_model {

/// A step is one trip of a warp.
struct JoinWork {
  double part_steps = 0;
  double meetings = 0;
  double meeting_steps = 0;
  double keys = 0;

  double keys_moved = 0;
  double splits = 0;

  double tasks = 0;
  double table_rows = 0;
  double runs_offered = 0;
  double runs_sifted = 0;
  double sift_steps = 0;
  double look_ups = 0;                                                ///< Probes, not steps.
  std::array<double, nqueens::cuda::kMaxTables + 1> look_up_steps{};  ///< By the number of tables.
  double squeeze_steps = 0;
};

/// On an H100. `expected_keys` is a guess at the longer list.
[[nodiscard]] JoinWork work_of(const nqueens::join::Units& units, const nqueens::detail::Join& join,
                               double expected_keys);

}  // namespace gpu_model
