// Scores users' boards on one CPU thread.
#pragma once

#include <cstddef>
#include <memory>

#include "nqueens/detail/genetic/scorer.hpp"

namespace nqueens::genetic {

/// For batches of up to `boards`.
[[nodiscard]] std::unique_ptr<detail::Scorer> make_cpu_scorer(const detail::Layout& layout,
                                                              std::size_t boards);

}  // namespace nqueens::genetic
