#include "host/io/notation/source.hpp"

#include <fmt/format.h>

#include <cmath>

#include "nqueens/errors.hpp"

namespace nqueens::notation {

void SourceText::fail_at(std::uint64_t other_line, std::string_view cause) const {
  throw InputError(fmt::format("'{}' line {}: {}", file, other_line, cause));
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kMaxShown = 30;
  text = text.substr(0, text.find('\n'));
  std::size_t shown = std::min(text.size(), kMaxShown);
  // Do not cut inside a UTF-8 character.
  while (shown > 0 && shown < text.size() && is_continuation_byte(text[shown])) --shown;
  std::string start(text.substr(0, shown));
  // A control character could start a terminal escape sequence.
  std::ranges::replace_if(start, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return fmt::format("'{}{}'", start, shown < text.size() ? "..." : "");
}

std::optional<int> side_of_square(std::size_t squares) {
  const auto side = static_cast<std::size_t>(std::llround(std::sqrt(squares)));
  return side * side == squares ? std::optional(static_cast<int>(side)) : std::nullopt;
}

}  // namespace nqueens::notation
