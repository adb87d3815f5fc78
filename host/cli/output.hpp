// Results go to stdout, and everything else to stderr.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace nqueens::cli {

/// Writes and flushes. A reader that has left is no error. Any other failure is a `MachineError`
/// that carries the text, so that a result is not lost with it.
void print_result(std::string_view text);

/// One line. Bytes that are not UTF-8, as in some paths, are replaced.
[[nodiscard]] std::string json_line(const nlohmann::ordered_json& json);

/// Never fails: a lost message must not end a long run.
void print_to_stderr(std::string_view text) noexcept;

/// A line of its own, after the program's name.
void print_message(std::string_view message) noexcept;

}  // namespace nqueens::cli
