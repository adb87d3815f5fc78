#pragma once

#include <cstdint>
#include <string_view>

#include "nqueens/run.hpp"

namespace nqueens {

/// Throws `InputError` for what no machine could give. It does not touch CUDA.
void validate(const Resources& resources);

/// The same for a `job` that no GPU can do.
void validate_for_cpu(const Resources& resources, std::string_view job);

void validate_time_limit(std::optional<double> seconds);

[[nodiscard]] int threads_of(const Resources& resources);

/// The CPU threads to start for so many units.
[[nodiscard]] int threads_for(std::uint64_t units, const Resources& resources);

}  // namespace nqueens
