// What all the board and placement readers share: text with its file name and line number, and
// small tests of characters and words.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace nqueens::notation {

inline constexpr std::size_t kMaxFileBytes = std::size_t{256} << 20;
inline constexpr std::size_t kNotFound = std::string_view::npos;
inline constexpr std::string_view kDigits = "0123456789";

/// Part of a file's normalised text, with its position for error messages.
struct SourceText {
  std::string_view file;
  std::string_view text;
  std::uint64_t line = 1;  ///< Where the text begins.

  /// Removes the first line, and returns it without its newline.
  SourceText take_line() {
    const SourceText first{file, text.substr(0, text.find('\n')), line++};
    text.remove_prefix(std::min(first.text.size() + 1, text.size()));
    return first;
  }

  /// Throws `InputError`.
  [[noreturn]] void fail(std::string_view cause) const { fail_at(line, cause); }
  [[noreturn]] void fail_at(std::uint64_t other_line, std::string_view cause) const;
};

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

constexpr bool is_continuation_byte(char c) { return (c & 0xC0) == 0x80; }
constexpr bool is_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}
constexpr bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// The side of a square board with this many squares, if there is one.
[[nodiscard]] std::optional<int> side_of_square(std::size_t squares);

/// The start of the text in quotes, made safe to print in a message.
[[nodiscard]] std::string in_quotes(std::string_view text);

}  // namespace nqueens::notation
