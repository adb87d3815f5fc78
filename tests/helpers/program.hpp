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

/// A command for `shell` that starts the program, and signals it once the shell condition `ready`
/// holds. That can read the program's stderr in the file `$log`. By default it waits for progress.
[[nodiscard]] std::string signalled(const std::string& signal, const std::string& arguments,
                                    const std::string& ready = "grep -q units $log");

/// Wraps a command for `shell`, so that it runs under mpirun on the local machine only.
[[nodiscard]] std::string on_ranks(int ranks, const std::string& command);

}  // namespace nqueens::testing
