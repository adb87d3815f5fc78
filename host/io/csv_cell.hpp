// Writes text into CSV.
#pragma once

#include <string>
#include <string_view>

namespace nqueens {

/// Quotes the text. If a spreadsheet would take it for a formula, it gets a leading apostrophe.
[[nodiscard]] inline std::string text_cell(std::string_view text) {
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
  for (const char character : text) cell.append(character == '"' ? 2 : 1, character);
  return cell + '"';
}

}  // namespace nqueens
