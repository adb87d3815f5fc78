#include "host/support/numbers.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <regex>
#include <utility>

#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

/// Far more than any number that fits. It keeps the regex, which recurses, off the stack's end.
constexpr std::size_t kLongestNumber = 100;

std::string three_figures(double value) {
  if (value < 0.1) return fmt::format("{:.2g}", value);
  if (value < 9.995) return fmt::format("{:.2f}", value);
  return fmt::format("{:.{}f}", value, value < 99.95 ? 1 : 0);
}

}  // namespace

std::optional<std::uint64_t> parse_whole_number(std::string_view text) {
  // Commas must mark thousands: "8,5" is a decimal comma or a list, never 85.
  static const std::regex kForm(
      R"(\s*\+?(\d+(?:_\d+)*|[1-9]\d{0,2}(?:,\d{3})+)(?:(?:\.(\d+))?[eE]\+?(\d{1,2}))?\s*)");
  std::match_results<std::string_view::const_iterator> parts;
  if (text.size() > kLongestNumber || !std::regex_match(text.begin(), text.end(), parts, kForm)) {
    return std::nullopt;
  }
  std::string digits = parts[1];
  std::erase_if(digits, [](char c) { return c == ',' || c == '_'; });
  if (parts[3].matched) {
    const std::size_t exponent = std::stoul(parts[3]);
    std::string fraction = parts[2];
    if (fraction.find_first_not_of('0', exponent) != std::string::npos) return std::nullopt;
    fraction.resize(exponent, '0');
    digits += fraction;
  }
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return error == std::errc{} ? std::optional(value) : std::nullopt;
}

int parse_in_range(std::string_view what, std::string_view text, int least, int most) {
  const std::optional<std::uint64_t> value = parse_whole_number(text);
  if (!value || std::cmp_less(*value, least) || std::cmp_greater(*value, most)) {
    throw InputError(
        fmt::format("{} must be a whole number from {} to {}, not '{}'", what, least, most, text));
  }
  return static_cast<int>(*value);
}

std::string format_quantity(double value) {
  for (const char* suffix : {"", "k", "M", "G", "T", "P"}) {
    if (value < 999.5) return fmt::format("{:.3g}{}", value, suffix);
    value /= 1000;
  }
  return fmt::format("{:.3g}E", value);
}

std::string format_time(double seconds) {
  if (seconds < 999.5e-6) return three_figures(seconds * 1e6) + " us";
  if (seconds < 999.5e-3) return three_figures(seconds * 1e3) + " ms";
  return seconds < 3600 ? three_figures(seconds) + " s" : three_figures(seconds / 3600) + " h";
}

std::string format_ratio(double ratio) { return three_figures(ratio) + 'x'; }

std::string format_duration(double seconds) {
  constexpr long kMinute = 60;
  constexpr long kHour = 60 * kMinute;
  constexpr long kDay = 24 * kHour;
  constexpr double kYear = 365.25 * kDay;
  if (seconds >= 2 * kYear) return format_quantity(seconds / kYear) + " years";
  const long whole = std::lround(seconds);
  if (whole >= kDay) return fmt::format("{}d {:02}h", whole / kDay, whole % kDay / kHour);
  if (whole >= kHour) return fmt::format("{}h {:02}m", whole / kHour, whole % kHour / kMinute);
  if (whole >= kMinute) return fmt::format("{}m {:02}s", whole / kMinute, whole % kMinute);
  return fmt::format("{}s", whole);
}

}  // namespace nqueens
