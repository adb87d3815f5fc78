// Validates the `Resources` that a caller asks for, and works out thread counts from them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "nqueens/run.hpp"

namespace nqueens {

/// Throws `InputError` for a request that is invalid on any machine. It does not start CUDA.
void validate(const Resources& resources);

/// Like `validate`, but also rejects a request for GPUs, because `job` runs only on the CPU.
void validate_for_cpu(const Resources& resources, std::string_view job);

void validate_time_limit(std::optional<double> seconds);

/// The CPU threads requested, or else `usable_cores()`.
[[nodiscard]] int threads_of(const Resources& resources);

/// Like `threads_of`, but at most one thread per work unit.
[[nodiscard]] int threads_for(std::uint64_t units, const Resources& resources);

}  // namespace nqueens
