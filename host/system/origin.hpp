// The machine and the build that this process runs on, as journals and audits record them.
#pragma once

#include <string>

namespace nqueens {

struct Origin {
  std::string host;
  std::string build;  ///< "0.1.0 3f2a9c1, GCC 12.2.0".
  std::string cpu;    ///< The model's name.

  bool operator==(const Origin&) const = default;
};

[[nodiscard]] Origin this_origin();

/// "Linux 6.1.0-28-amd64 x86_64".
[[nodiscard]] std::string operating_system();

}  // namespace nqueens
