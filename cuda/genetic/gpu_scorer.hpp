// Scores users' boards with the all-pairs kernel.
#pragma once

#include <cstddef>
#include <memory>

#include "nqueens/detail/genetic/scorer.hpp"

namespace nqueens::cuda {

/// For batches of up to `boards`. Makes `device` the calling thread's current device. Throws
/// `MachineError`.
[[nodiscard]] std::unique_ptr<detail::Scorer> make_gpu_scorer(int device,
                                                              const detail::Layout& layout,
                                                              std::size_t boards);

}  // namespace nqueens::cuda
