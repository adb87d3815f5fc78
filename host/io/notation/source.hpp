// A stretch of a normalised text file, which knows where it is for the sake of errors.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "nqueens/run.hpp"

namespace nqueens::notation {

inline constexpr std::size_t kMaxFileBytes = std::size_t{256} << 20;

struct Source {
  std::string_view file;
  std::string_view text;
  std::uint64_t line = 1;  ///< Where the text begins.

  /// Takes the first line off, and returns it without its end.
  Source take_line() {
    const Source first{file, text.substr(0, text.find('\n')), line++};
    text.remove_prefix(std::min(first.text.size() + 1, text.size()));
    return first;
  }

  /// Throws `InputError`.
  [[noreturn]] void fail(std::string_view cause) const { fail_at(line, cause); }
  [[noreturn]] void fail_at(std::uint64_t other_line, std::string_view cause) const;
};

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// The start of the text, in quotes, fit for a message.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// Up to any `#`, `%`, `$`, `//` or `/*`, and trimmed.
[[nodiscard]] std::string_view without_comment(std::string_view line);

/// Nothing but spaces and the marks that divide cells.
[[nodiscard]] bool is_blank(std::string_view line);

/// Words, such as a title or a heading, and not data with a slip in it.
[[nodiscard]] bool is_prose(std::string_view line);

/// The lines above a file's data. Each gets a note.
class Titles {
 public:
  explicit Titles(const Control& control) : control_(&control) {}

  /// Throws `InputError`, saying what was `wanted`, if it holds data or is one too many.
  void take(const Source& line, std::string_view wanted);

 private:
  const Control* control_;
  int count_ = 0;
};

}  // namespace nqueens::notation
