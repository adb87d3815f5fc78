#include "host/support/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ctime>
#include <utility>

#include "host/support/strings.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

/// Far longer than any number that fits in 64 bits.
constexpr std::size_t kMaxNumberLength = 100;

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string_view without_plus(std::string_view text) {
  return text.substr(text.starts_with('+') ? 1 : 0);
}

/// Commas must mark thousands: "8,5" is a decimal comma or a list, never 85. An underscore may
/// stand between any two digits. The two kinds of separator do not mix.
bool has_valid_separators(std::string_view text) {
  if (text.find(',') == std::string_view::npos)
    return trim(text, "_") == text && text.find("__") == std::string_view::npos;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '_' || (text[at] == ',') != ((text.size() - at) % 4 == 0)) return false;
  }
  return text[0] != '0' && text[0] != ',';
}

std::string three_figures(double value) {
  if (value < 0.1) return fmt::format("{:.2g}", value);
  if (value < 9.995) return fmt::format("{:.2f}", value);
  return fmt::format("{:.{}f}", value, value < 99.95 ? 1 : 0);
}

}  // namespace

std::optional<std::uint64_t> parse_whole_number(std::string_view text) {
  if (text.size() > kMaxNumberLength) return std::nullopt;
  // The form is INTEGER[[.FRACTION]eEXPONENT].
  text = without_plus(trim(text, " \t\n\v\f\r"));
  const std::size_t e = std::min(text.find_first_of("eE"), text.size());
  const std::size_t point = e < text.size() ? std::min(text.find('.'), e) : e;
  std::string digits(text.substr(0, point));
  if (!has_valid_separators(digits)) return std::nullopt;
  std::erase_if(digits, [](char c) { return c == ',' || c == '_'; });
  std::string fraction(point < e ? text.substr(point + 1, e - point - 1) : "0");
  const std::string exponent(e < text.size() ? without_plus(text.substr(e + 1)) : "0");
  if (!is_digits(digits) || !is_digits(fraction) || !is_digits(exponent) || exponent.size() > 2)
    return std::nullopt;

  // Move the point in the text, since a double would lose digits.
  const std::size_t places = std::stoul(exponent);
  if (fraction.find_first_not_of('0', places) != std::string::npos) return std::nullopt;
  fraction.resize(places, '0');
  digits += fraction;
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return error == std::errc{} ? std::optional(value) : std::nullopt;
}

int parse_in_range(std::string_view what, std::string_view text, int min, int max) {
  const std::optional<std::uint64_t> value = parse_whole_number(text);
  if (!value || std::cmp_less(*value, min) || std::cmp_greater(*value, max)) {
    throw InputError(fmt::format("{} must be a whole number from {} to {}, not {}", what, min, max,
                                 in_quotes(text)));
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
  if (seconds >= 1000 * 3600) return format_duration(seconds);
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

std::string format_utc(double seconds) {
  const auto whole = static_cast<std::time_t>(seconds);
  std::tm time{};
  std::array<char, 40> text{};
  gmtime_r(&whole, &time);
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", &time)};
}

}  // namespace nqueens
