// Finds the Linux control groups (cgroups) that limit this process's CPU time and memory.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace nqueens {

/// The folders of this process's own cgroup and its ancestors, for cgroup v1 and v2. Some may not
/// exist. `controller` is "cpu" or "memory", for example.
[[nodiscard]] std::vector<std::filesystem::path> cgroup_folders(std::string_view controller);

/// The same, from the text of /proc/self/cgroup.
[[nodiscard]] std::vector<std::filesystem::path> cgroup_folders(std::string_view controller,
                                                                const std::string& memberships);

}  // namespace nqueens
