#include "host/support/strings.hpp"

#include <algorithm>
#include <cctype>

namespace nqueens {

std::string_view trim(std::string_view text, std::string_view blanks) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(blanks)));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string fold_name(std::string_view name) {
  std::string letters;
  for (const char character : name) {
    const auto code = static_cast<unsigned char>(character);
    if (std::isalnum(code) != 0 || code >= 0x80) letters += static_cast<char>(std::tolower(code));
  }
  return letters;
}

std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char code) { return code < ' ' || code == 0x7F; }, '?');
  return text;
}

}  // namespace nqueens
