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

/// The bytes of an ASCII file as it is, and as people and their editors save it.
inline std::vector<std::string> savings_of(const std::string& text) {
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
