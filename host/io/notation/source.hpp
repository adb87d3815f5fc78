// What all the board and placement readers share: text with its file name and line number, and the
// tests that tell data from titles and comments.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "nqueens/run.hpp"

namespace nqueens::notation {

inline constexpr std::size_t kMaxFileBytes = std::size_t{256} << 20;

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

/// The start of the text in quotes, made safe to print in a message.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// The trimmed line up to the first `#`, `%`, `$`, `//` or `/*`.
[[nodiscard]] std::string_view without_comment(std::string_view line);

/// Whether the line has only white space, cell separators and double quotes.
[[nodiscard]] bool is_blank(std::string_view line);

/// Whether the line looks like words, such as a title, rather than data with a typo in it.
[[nodiscard]] bool is_prose(std::string_view line);

/// Skips the title lines above a file's data, with a note for each.
class TitleSkipper {
 public:
  explicit TitleSkipper(const Control& control) : control_(&control) {}

  /// Throws an `InputError` that names the `expected` input if the line looks like data, or if
  /// there are too many titles.
  void skip(const SourceText& line, std::string_view expected);

 private:
  const Control* control_;
  int count_ = 0;
};

}  // namespace nqueens::notation
