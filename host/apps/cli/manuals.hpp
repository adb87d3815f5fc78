// The man page and bash completion, made from the commands themselves so that they cannot drift.
#pragma once

#include <string>

#include "host/apps/cli/program.hpp"

namespace nqueens::cli {

[[nodiscard]] std::string man_page(const Program& program);
[[nodiscard]] std::string bash_completion(const Program& program);

}  // namespace nqueens::cli
