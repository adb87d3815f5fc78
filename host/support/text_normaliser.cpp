#include "host/support/text_normaliser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>

#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

struct Replacement {
  std::string_view from;
  std::string_view to;
};

constexpr auto kReplacements = std::to_array<Replacement>({
    {"\r\n", "\n"},    // Windows line end
    {"\r", "\n"},      // Old Mac line end
    {"\uFEFF", ""},    // Byte-order mark
    {"\u200B", ""},    // Zero-width space
    {"\x1A", ""},      // DOS end of file
    {"\u00A0", " "},   // No-break space
    {"\u202F", " "},   // Narrow no-break space
    {"\u2013", "-"},   // En dash
    {"\u2212", "-"},   // Minus sign
    {"\u2018", "'"},   // Left single quote
    {"\u2019", "'"},   // Right single quote
    {"\u201C", "\""},  // Left double quote
    {"\u201D", "\""},  // Right double quote
});

constexpr std::size_t kMaxReplacedBytes = 3;

constexpr bool may_begin_replacement(char byte) {
  return byte == '\r' || byte == '\x1A' || static_cast<unsigned char>(byte) >= 0x80;
}

/// It has no early exit, so that the compiler can vectorise it.
bool may_need_replacements(std::string_view utf8) {
  unsigned char found = 0;
  for (const char byte : utf8) found |= static_cast<unsigned char>(may_begin_replacement(byte));
  return found != 0;
}

/// Appends `utf8` to `text` with the replacements made, and returns the number of bytes used.
/// Before the end of the file it leaves any last bytes that the next piece might complete.
std::size_t append_replaced(std::string_view utf8, bool is_end, std::string& text) {
  if (!may_need_replacements(utf8)) {
    text += utf8;
    return utf8.size();
  }
  std::string_view rest = utf8;
  while (!rest.empty()) {
    const auto plain =
        static_cast<std::size_t>(std::ranges::find_if(rest, may_begin_replacement) - rest.begin());
    text += rest.substr(0, plain);
    rest.remove_prefix(plain);
    if (rest.empty() || (rest.size() < kMaxReplacedBytes && !is_end)) break;
    const auto* match = std::ranges::find_if(
        kReplacements, [&](const Replacement& each) { return rest.starts_with(each.from); });
    text += match == kReplacements.end() ? rest.substr(0, 1) : match->to;
    rest.remove_prefix(match == kReplacements.end() ? 1 : match->from.size());
  }
  return utf8.size() - rest.size();
}

}  // namespace

void TextNormaliser::normalise(std::string_view bytes, std::string& text) {
  decoder_.decode(bytes, pending_);
  if (pending_.find('\0') != std::string::npos) {
    throw InputError(fmt::format("'{}' is not a text file; save it as plain text or CSV", name_));
  }
  pending_.erase(0, append_replaced(pending_, bytes.empty(), text));
}

std::string normalise_text(std::string_view bytes, std::string_view name) {
  constexpr std::size_t kPieceBytes = 1 << 20;
  TextNormaliser normaliser{std::string(name)};
  std::string text;
  text.reserve(bytes.size());
  for (std::size_t at = 0; at < bytes.size(); at += kPieceBytes) {
    normaliser.normalise(bytes.substr(at, kPieceBytes), text);
  }
  normaliser.normalise({}, text);
  return text;
}

}  // namespace nqueens
