// Expands a sweep's axes into a list of runs, each with its own seed.
#pragma once

#include <cstdint>
#include <vector>

#include "host/genetic/sweep/run_record.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens::sweeping {

inline constexpr std::uint64_t kMaxRuns = 1'000'000;

/// Lists every run: replicate 1 of each cell, then replicate 2, and so on, so that a stopped sweep
/// has covered the grid evenly. Throws `InputError`.
[[nodiscard]] std::vector<RunSettings> plan_runs(int n, const SweepOptions& options);

/// A run's seed. It does not depend on the other cells, so a grid can grow and keep its rows. Nor
/// does it depend on N, the `Scale`, migration or restarts. It is below 2^32, so a spreadsheet does
/// not round it.
[[nodiscard]] std::uint64_t seed_of(std::uint64_t sweep_seed, const RunSettings& run);

/// Whether the grid has the run's N, `Scale` and islands, whatever its operators.
[[nodiscard]] bool has_scale_of(int n, const SweepOptions& options, const RunSettings& run);

}  // namespace nqueens::sweeping
