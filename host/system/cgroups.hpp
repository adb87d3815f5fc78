#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace nqueens {

/// The control groups whose limits hold for this process: its own and those above it, of both
/// versions. Some may not exist. `controller` is such as "memory".
[[nodiscard]] std::vector<std::filesystem::path> cgroup_folders(std::string_view controller);

/// The same, from the text of /proc/self/cgroup.
[[nodiscard]] std::vector<std::filesystem::path> cgroup_folders(std::string_view controller,
                                                                const std::string& memberships);

}  // namespace nqueens
