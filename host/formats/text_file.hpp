// Text files as editors and spreadsheets save them.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace nqueens {

/// The bytes of a file, or of stdin for "-". Throws `InputError`, also past `most_bytes`.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);

/// UTF-8 with no byte-order mark, and lines that end in \n, from that or from UTF-16. Typographic
/// spaces and quotes become plain ones. Throws `InputError`, naming `name`, if it is not text.
[[nodiscard]] std::string normalise_text(std::string_view bytes, std::string_view name);

/// Replaces the file in one step, or throws `MachineError` and leaves it as it was.
void write_file(const std::filesystem::path& path, std::string_view contents);

/// Makes the folder and those above it, or throws `MachineError`.
void make_directory(const std::filesystem::path& path);

[[nodiscard]] std::string_view trim(std::string_view text);

/// In lower case, with only its letters and digits: "Mutation-Type" and "mutation_type" are one
/// name.
[[nodiscard]] std::string folded(std::string_view name);

}  // namespace nqueens
