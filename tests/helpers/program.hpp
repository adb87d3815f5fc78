// Runs a shell command as a user would, and collects what it prints.
#pragma once

#include <string>
#include <vector>

namespace nqueens::testing {

struct Outcome {
  int exit_code = -1;
  std::string out;
  std::string err;
};

/// In `command`, `nqueens` is the program, and `nqueens-emulated` its build with emulated GPUs.
[[nodiscard]] Outcome shell(const std::string& command);

/// Expects this exit code, nothing on stdout, and all these parts on stderr.
void expect_failure(const std::string& command, int exit_code,
                    const std::vector<std::string>& parts);

/// Wraps a command for `shell`, so that it runs under mpirun on the local machine only.
[[nodiscard]] std::string on_ranks(int ranks, const std::string& command);

}  // namespace nqueens::testing
