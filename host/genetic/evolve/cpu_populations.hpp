// The CPU back end of the genetic algorithm.
#pragma once

#include <memory>
#include <vector>

#include "host_device/genetic/populations.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::genetic {

/// Up to this N, comparing pairs with SIMD is faster than the tally's scattered increments.
inline constexpr Index kLargestBoardForPairs = 112;

/// The host memory that `make_cpu_populations` takes. The counts are passed as doubles, because a
/// user may ask for sizes that would overflow. The counts in `genome` are ignored.
[[nodiscard]] double cpu_bytes_needed(const Layout& genome, double population, double offspring,
                                      double islands, int threads, bool compares_boards = false);

[[nodiscard]] std::unique_ptr<Populations> make_cpu_populations(const Layout& layout,
                                                                std::vector<Rules> rules,
                                                                FitnessMethod fitness, int threads);

}  // namespace nqueens::genetic
