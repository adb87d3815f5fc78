// Runs another program, with no shell in between.
#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace nqueens {

struct ProcessOptions {
  std::filesystem::path folder = ".";
  std::string_view input{};
  std::stop_token stop{};  ///< It ends the program.
};

struct ProcessResult {
  bool succeeded = false;
  std::string output;  ///< Its stderr is dropped.
};

/// Nothing if it is not installed. Throws `MachineError` if it cannot be started.
[[nodiscard]] std::optional<ProcessResult> run_process(std::vector<std::string> words,
                                                       const ProcessOptions& options);

}  // namespace nqueens
