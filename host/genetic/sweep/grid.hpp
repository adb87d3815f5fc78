#pragma once

#include <cstdint>
#include <vector>

#include "host/genetic/sweep/run_record.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens::sweeping {

inline constexpr std::uint64_t kMaxRuns = 1'000'000;

/// Every run of the sweep, a replicate of each cell at a time, so that a sweep that is stopped has
/// covered the grid evenly. Throws `InputError`.
[[nodiscard]] std::vector<RunSettings> plan_runs(int n, const SweepOptions& options);

/// It does not depend on what other cells there are, so a grid can grow and keep its rows. It is
/// below 2^32, which a spreadsheet keeps whole.
[[nodiscard]] std::uint64_t seed_of(std::uint64_t sweep_seed, const Operators& cell,
                                    std::uint64_t replicate);

}  // namespace nqueens::sweeping
