// How many CPU cores this process may use.
#pragma once

#include <optional>
#include <string>

namespace nqueens {

/// The cores in the affinity mask, capped by any cgroup CPU quota, such as a container's.
[[nodiscard]] int usable_cores();

/// The cores that a cgroup's "QUOTA PERIOD" allows, rounded up: "150000 100000" gives 2. Returns
/// nothing if it sets no limit.
[[nodiscard]] std::optional<int> cores_in_quota(const std::string& quota_and_period);

}  // namespace nqueens
