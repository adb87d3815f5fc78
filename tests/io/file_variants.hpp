// The ways in which people and their editors save the same text.
#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <vector>

#include "host/support/strings.hpp"

namespace nqueens::testing {

inline std::string replaced(const std::string& text, char from, const std::string& to) {
  std::string result;
  for (const char c : text) result += c == from ? to : std::string(1, c);
  return result;
}

/// The ASCII text itself, and variants in other encodings, line ends, spacing and letter case, or
/// with a comment or a title.
inline std::vector<std::string> file_variants(const std::string& text) {
  std::string upper = text;
  std::ranges::transform(upper, upper.begin(), [](unsigned char c) { return std::toupper(c); });
  std::string utf16 = "\xFF\xFE";
  for (const char c : replaced(text, '\n', "\r\n")) utf16.append({c, '\0'});
  return {text,
          std::string(trim(text)),
          "\xEF\xBB\xBF" + text,
          utf16,
          upper,
          replaced(text, '\n', "\r"),
          replaced(text, '\n', " \n\n"),
          replaced(text, ' ', "\t"),
          replaced(text, ' ', "\u00A0"),
          "# saved on day 3\n" + text + "\n% the end\n",
          "My puzzle, 2nd try (8 queens)\n\n" + text};
}

}  // namespace nqueens::testing
