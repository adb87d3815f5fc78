// What the `main` functions of the models share. Options are described as plain
// data so that CLI11, which is slow to compile, is needed in only one file.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace gpu_model {

struct NumberOption {
  const char* name;
  std::variant<int*, std::uint64_t*, std::vector<int>*> value;  ///< Holds the default beforehand.
  const char* help;
  int min;
  int max;
};

struct FlagOption {
  const char* name;
  bool* value;
  const char* help;
};

struct CommandLine {
  const char* name;  ///< The prefix of error messages.
  const char* description;
  std::vector<NumberOption> numbers;
  std::vector<FlagOption> flags{};
};

/// Parses the options, and `--program`, and calls `model` with that program's machine code for
/// sm_90. Prints any error, and returns the exit status.
[[nodiscard]] int run_model(int argc, char** argv, const CommandLine& command_line,
                            const std::function<void(const std::string& listing)>& model);

}  // namespace gpu_model
