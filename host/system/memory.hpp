// Checks free memory before a large allocation, so that a job fails with a message instead of being
// killed.
#pragma once

#include <string_view>

namespace nqueens {

/// The bytes that this process can allocate: the minimum of the machine's available memory, any
/// cgroup limits and the address-space limit.
[[nodiscard]] double available_memory();

/// Throws a `MachineError` that names `job`, unless `bytes` are available. Requests under 16 MiB
/// are not checked.
void require_memory(double bytes, std::string_view job);

}  // namespace nqueens
