// The CPU back end of the genetic algorithm.
#pragma once

#include <memory>
#include <vector>

#include "nqueens/detail/genetic/populations.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::genetic {

/// Up to this N, comparing pairs with SIMD is faster than the tally's scattered increments.
inline constexpr detail::Index kLargestBoardForPairs = 64;

/// The host memory that `make_cpu_populations` takes. The counts are doubles because a user may ask
/// for sizes that would overflow, so those in `genome` are ignored.
[[nodiscard]] double cpu_bytes_needed(const detail::Layout& genome, double population,
                                      double offspring, double islands, int threads);

[[nodiscard]] std::unique_ptr<detail::Populations> make_cpu_populations(
    const detail::Layout& layout, std::vector<detail::Rules> rules, FitnessMethod fitness,
    int threads);

}  // namespace nqueens::genetic
