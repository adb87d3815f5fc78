#include "host/notation/source.hpp"

#include <fmt/format.h>

#include "host/formats/text_file.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::notation {

void Source::fail_at(std::uint64_t other_line, std::string_view cause) const {
  throw InputError(fmt::format("'{}' line {}: {}", file, other_line, cause));
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kMostShown = 30;
  text = text.substr(0, text.find('\n'));
  std::size_t shown = std::min(text.size(), kMostShown);
  while (shown > 0 && shown < text.size() && (text[shown] & 0xC0) == 0x80) --shown;
  std::string start(text.substr(0, shown));
  // A control character could command the terminal.
  std::ranges::replace_if(start, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return fmt::format("'{}{}'", start, shown < text.size() ? "..." : "");
}

std::string_view without_comment(std::string_view line) {
  return trim(
      line.substr(0, std::min({line.find_first_of("#%$"), line.find("//"), line.find("/*")})));
}

bool is_blank(std::string_view line) {
  return line.find_first_not_of(" \t\f\v,;|\"") == std::string_view::npos;
}

bool is_prose(std::string_view line) {
  std::size_t letters = 0;
  std::size_t cells = 0;
  bool in_number = false;
  for (const char c : line) {
    if ((is_letter(c) && c != 'Q' && c != 'q') || static_cast<unsigned char>(c) >= 0xC0) ++letters;
    if ((is_digit(c) && !in_number) || c == '.' || c == '*' || c == '_') ++cells;
    in_number = is_digit(c);
  }
  const bool is_setting = letters == 1 && cells == 1 && line.find('=') != std::string_view::npos;
  return is_setting || (letters >= 3 && letters > cells);
}

}  // namespace nqueens::notation
