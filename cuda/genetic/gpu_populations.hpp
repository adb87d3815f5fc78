// Populations that live on one GPU. Only statistics, migrants and the best board cross to the host.
#pragma once

#include <memory>
#include <vector>

#include "nqueens/detail/genetic/populations.hpp"

namespace nqueens::cuda {

/// Thrust numbers the children and parents of all of a GPU's demes in 31 bits.
inline constexpr double kMaxCandidates = 0x7FFFFFFF;

/// The device memory that `make_gpu_demes` takes. Sizes may be beyond any machine.
[[nodiscard]] double gpu_bytes_needed(const detail::Layout& genome, double population,
                                      double offspring, double demes);

/// Makes `device` the calling thread's current device. Throws `MachineError`.
[[nodiscard]] std::unique_ptr<detail::Populations> make_gpu_demes(
    int device, const detail::Layout& layout, const std::vector<detail::Rules>& rules,
    FitnessMethod fitness);

}  // namespace nqueens::cuda
