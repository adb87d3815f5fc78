// What nqueens and nqueens-mpi share: parsing, help, and turning errors into exit codes.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "host/cli/command.hpp"

namespace nqueens::cli {

struct Program {
  std::string name;
  std::string examples;
  std::function<std::vector<Command>(CLI::App&)> add_commands;
};

[[nodiscard]] Exit run(const Program& program, int argc, char** argv);

}  // namespace nqueens::cli
