// The man page and the bash completion, generated from the commands so that they stay up to date.
#pragma once

#include <string>

#include "host/apps/cli/program.hpp"

namespace nqueens::cli {

[[nodiscard]] std::string man_page(const Program& program);
[[nodiscard]] std::string bash_completion(const Program& program);

}  // namespace nqueens::cli
