#include "host/system/origin.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>

#include "nqueens/machine.hpp"

namespace nqueens {

Origin this_origin() {
  utsname system{};
  uname(&system);
  const BuildInfo build = build_info();
  return {static_cast<const char*>(system.nodename),
          fmt::format("{} {}, {}", build.version, build.revision, build.compiler), cpu_info().name};
}

std::string operating_system() {
  utsname system{};
  uname(&system);
  return fmt::format("{} {} {}", system.sysname, system.release, system.machine);
}

}  // namespace nqueens
