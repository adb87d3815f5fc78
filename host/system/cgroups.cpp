#include "host/system/cgroups.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

namespace nqueens {

std::vector<std::filesystem::path> cgroup_folders(std::string_view controller,
                                                  const std::string& memberships) {
  const std::filesystem::path root = "/sys/fs/cgroup";
  std::vector<std::filesystem::path> folders{root, root / controller};
  // Each line is ID:CONTROLLERS:PATH, such as "4:cpu,cpuacct:/job" (v1) or "0::/job" (v2).
  std::istringstream lines(memberships);
  for (std::string id, controllers, path; std::getline(lines, id, ':') &&
                                          std::getline(lines, controllers, ':') &&
                                          std::getline(lines, path);) {
    const bool has_controller =
        fmt::format(",{},", controllers).find(fmt::format(",{},", controller)) != std::string::npos;
    if (!controllers.empty() && !has_controller) continue;
    std::filesystem::path folder = has_controller ? root / controller : root;
    for (const std::filesystem::path& step : std::filesystem::path(path).relative_path())
      folders.push_back(folder /= step);
  }
  return folders;
}

std::vector<std::filesystem::path> cgroup_folders(std::string_view controller) {
  std::ostringstream memberships;
  memberships << std::ifstream("/proc/self/cgroup").rdbuf();
  return cgroup_folders(controller, memberships.str());
}

}  // namespace nqueens
