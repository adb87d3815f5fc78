#pragma once

#include <cstdint>

#include "nqueens/run.hpp"

namespace nqueens {

/// Throws `InputError` for what no machine could give. It does not touch CUDA.
void validate(const Resources& resources);

void validate_time_limit(std::optional<double> seconds);

[[nodiscard]] int threads_of(const Resources& resources);

/// The CPU threads to start for so many units.
[[nodiscard]] int threads_for(std::uint64_t units, const Resources& resources);

}  // namespace nqueens
