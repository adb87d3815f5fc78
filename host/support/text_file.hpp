// Text files as editors and spreadsheets save them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace nqueens {

/// The bytes of a file, or of stdin for "-". Throws `InputError`, also past `most_bytes`.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);

/// UTF-8 with no byte-order mark, and lines that end in \n, from that or from UTF-16. Typographic
/// spaces, dashes and quotes become plain ones. Throws `InputError`, naming `name`, if it is not
/// text.
[[nodiscard]] std::string normalise_text(std::string_view bytes, std::string_view name);

/// Does what `normalise_text` does, to a file that comes in pieces.
class TextDecoder {
 public:
  explicit TextDecoder(std::string name) : name_(std::move(name)) {}

  /// Adds to `text` what it can, and keeps a piece that ends within a character for the next call.
  /// An empty piece is the end.
  void decode(std::string_view bytes, std::string& text);

 private:
  enum class Encoding : std::uint8_t { unknown, utf8, utf16_little, utf16_big };

  std::string name_;
  Encoding encoding_ = Encoding::unknown;
  std::string undecoded_;
  std::string utf8_;
};

/// Replaces the file in one step, or throws `MachineError` and leaves it as it was.
void write_file(const std::filesystem::path& path, std::string_view contents);

/// Makes the folder and those above it, or throws `MachineError`.
void make_directory(const std::filesystem::path& path);

[[nodiscard]] std::string_view trim(std::string_view text);

/// In lower case, with only its letters and digits: "Mutation-Type" and "mutation_type" are one
/// name.
[[nodiscard]] std::string folded(std::string_view name);

}  // namespace nqueens
