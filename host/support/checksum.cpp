#include "host/support/checksum.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <charconv>

namespace nqueens {

std::uint32_t checksum(std::uint32_t seed, std::string_view text) {
  if (text.empty()) return seed;  // Given a null pointer, zlib would start again.
  return static_cast<std::uint32_t>(
      crc32_z(seed, reinterpret_cast<const unsigned char*>(text.data()), text.size()));
}

std::string with_checksum(std::uint32_t seed, std::string_view text) {
  return fmt::format("{} *{:08x}", text, checksum(seed, text));
}

std::optional<std::string_view> without_checksum(std::uint32_t seed, std::string_view line) {
  constexpr std::size_t kSuffixSize = std::string_view(" *01234567").size();
  if (line.size() <= kSuffixSize) return std::nullopt;
  const std::string_view text = line.substr(0, line.size() - kSuffixSize);
  const std::string_view suffix = line.substr(text.size());
  std::uint32_t stated = 0;
  const auto [end, error] = std::from_chars(&suffix[2], suffix.data() + suffix.size(), stated, 16);
  const bool is_valid = suffix.starts_with(" *") && error == std::errc{} &&
                        end == suffix.data() + suffix.size() && stated == checksum(seed, text);
  return is_valid ? std::optional(text) : std::nullopt;
}

}  // namespace nqueens
