#pragma once

#include <optional>
#include <string>

namespace nqueens {

/// The cores that this process may use: its affinity mask, capped by a container's CPU quota.
[[nodiscard]] int usable_cores();

/// The cores that a quota such as "150000 100000" allows, rounded up; nothing if it sets no limit.
[[nodiscard]] std::optional<int> cores_in_quota(const std::string& quota_and_period);

}  // namespace nqueens
