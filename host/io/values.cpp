#include "host/io/values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "host/board/rules.hpp"
#include "host/support/numbers.hpp"
#include "host_device/genetic/operators.hpp"

namespace nqueens {
namespace {

/// A finite number, with a decimal point or a decimal comma.
std::optional<double> parse_decimal(std::string_view text) {
  text = trim(text);
  std::string digits(text.substr(text.starts_with('+') ? 1 : 0));
  std::ranges::replace(digits, ',', '.');
  double value = 0;
  const char* last = digits.data() + digits.size();
  const auto [end, error] = std::from_chars(digits.data(), last, value);
  if (error != std::errc{} || end != last || !std::isfinite(value)) return std::nullopt;
  return value + 0.0;  // Adding 0 turns -0 into 0.
}

}  // namespace

std::uint64_t parse_count(std::string_view what, std::string_view text) {
  if (const auto value = parse_whole_number(text)) return *value;
  throw InputError(
      fmt::format("{} must be a whole number, such as 100 or 1e6, not {}", what, in_quotes(text)));
}

std::pair<std::uint64_t, std::uint64_t> parse_number_range(std::string_view what,
                                                           std::string_view text,
                                                           std::uint64_t max) {
  const std::size_t dots = text.find("..");
  const auto first = parse_whole_number(text.substr(0, dots));
  const auto last =
      dots == std::string_view::npos ? first : parse_whole_number(text.substr(dots + 2));
  if (!first || !last || *first > *last || *last > max) {
    throw InputError(fmt::format("{} must be FIRST..LAST, in rising order and at most {}, not {}",
                                 what, max, in_quotes(text)));
  }
  return {*first, *last};
}

double parse_share(std::string_view what, std::string_view text) {
  const std::string_view trimmed = trim(text);
  // Moving the point in the text keeps 7% the same double as 0.07.
  const auto value =
      trimmed.ends_with('%')
          ? parse_decimal(std::string(trim(trimmed.substr(0, trimmed.size() - 1))) + "e-2")
          : parse_decimal(trimmed);
  if (value && *value >= 0 && *value <= 1) return *value;
  throw InputError(fmt::format("{} must be a number from 0 to 1, not {}", what, in_quotes(text)));
}

double parse_amount(std::string_view what, std::string_view text) {
  if (const auto value = parse_decimal(text); value && *value >= 0) return *value;
  throw InputError(fmt::format("{} must be a number from 0 up, not {}", what, in_quotes(text)));
}

double parse_duration(std::string_view what, std::string_view text) {
  std::string_view number = trim(text);
  double unit = 1;
  for (const auto& [letter, seconds] : {std::pair{'s', 1}, {'m', 60}, {'h', 3600}, {'d', 86400}}) {
    if (!trim(text).ends_with(letter)) continue;
    number.remove_suffix(1);
    unit = seconds;
  }
  const auto whole = parse_whole_number(number);
  const auto value = whole ? static_cast<double>(*whole) : parse_decimal(number);
  if (value && *value > 0) return *value * unit;
  throw InputError(fmt::format("{} must be a time such as 90, 0.5s, 15m, 2h or 3d, not {}", what,
                               in_quotes(text)));
}

bool parse_switch(std::string_view what, std::string_view text) {
  const std::string word = fold_name(text);
  if (word == "true" || word == "yes" || word == "on" || trim(text) == "1") return true;
  if (word == "false" || word == "no" || word == "off" || trim(text) == "0") return false;
  throw InputError(
      fmt::format("{} must be true or false (or on, off, yes, no), not {}", what, in_quotes(text)));
}

std::size_t parse_name(std::string_view what, std::string_view text,
                       const std::vector<std::string_view>& names) {
  const auto found = std::ranges::find(names, fold_name(text), fold_name);
  if (found != names.end()) return found - names.begin();
  const std::string allowed = names.size() == 2 ? fmt::format("{} or {}", names[0], names[1])
                                                : fmt::format("one of {}", fmt::join(names, ", "));
  throw InputError(fmt::format("{} must be {}, not {}", what, allowed, in_quotes(text)));
}

RuleSet parse_rules(std::string_view what, std::string_view text) {
  return parse_choice(what, text, selectable_rules());
}

Selection parse_selection(std::string_view what, std::string_view text) {
  return parse_choice(what, text, genetic::all_operators<Selection>());
}

Mutation parse_mutation(std::string_view what, std::string_view text) {
  return parse_choice(what, text, genetic::all_operators<Mutation>());
}

Crossover parse_crossover(std::string_view what, std::string_view text) {
  return parse_choice(what, text, genetic::all_operators<Crossover>());
}

int parse_cuts(std::string_view what, std::string_view text) {
  const std::uint64_t cuts = parse_count(what, text);
  if (cuts >= kMaxEvolveSize)
    throw InputError(fmt::format("{} must be less than N, not {}", what, in_quotes(text)));
  return static_cast<int>(cuts);
}

}  // namespace nqueens
