// Checks free memory before a large allocation, so that a job fails with a message instead of being
// killed.
#pragma once

#include <filesystem>
#include <string_view>

namespace nqueens {

/// The bytes that this process can still allocate, within the machine's memory, its cgroups' limits
/// and its address-space limit.
[[nodiscard]] double available_memory();

/// The bytes that the machine has.
[[nodiscard]] double total_memory();

/// The bytes left under the limit of the cgroup in `folder`, v1 or v2. Infinite if it has none.
[[nodiscard]] double free_in_cgroup(const std::filesystem::path& folder);

/// The most bytes that this process has had resident.
[[nodiscard]] double peak_memory();

/// Throws a `MachineError` that names `job`, unless `bytes` are available. Requests under 16 MiB
/// are not checked.
void require_memory(double bytes, std::string_view job);

}  // namespace nqueens
