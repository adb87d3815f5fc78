#pragma once

#include <string_view>

namespace nqueens {

/// The bytes that this process can still take: the least that the machine, its container and its
/// own limits allow.
[[nodiscard]] double available_memory();

/// Throws `MachineError`, saying what `job` needs, unless that much is available.
void require_memory(double bytes, std::string_view job);

}  // namespace nqueens
