#pragma once

#include <memory>
#include <vector>

#include "nqueens/detail/genetic/populations.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::genetic {

/// Up to here, vectors of pairs beat the tally's scattered increments.
inline constexpr detail::Index kLargestBoardForPairs = 64;

/// The host memory that `make_cpu_demes` takes. Sizes may be beyond any machine.
[[nodiscard]] double cpu_bytes_needed(const detail::Layout& genome, double population,
                                      double offspring, double demes, int threads);

[[nodiscard]] std::unique_ptr<detail::Populations> make_cpu_demes(const detail::Layout& layout,
                                                                  std::vector<detail::Rules> rules,
                                                                  FitnessMethod fitness,
                                                                  int threads);

}  // namespace nqueens::genetic
