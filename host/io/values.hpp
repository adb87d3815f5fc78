// Parses single values from flags, config files and CSV cells. Each parser throws an `InputError`
// that names `what`, the text and what is allowed.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

#include "host/support/strings.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens {

/// Accepts the forms of `parse_whole_number`.
[[nodiscard]] std::uint64_t parse_count(std::string_view what, std::string_view text);

/// FIRST..LAST, with both included and neither over `max`. One number is both.
[[nodiscard]] std::pair<std::uint64_t, std::uint64_t> parse_number_range(std::string_view what,
                                                                         std::string_view text,
                                                                         std::uint64_t max);

/// From 0 to 1: 0.5, 0,5 or 50%.
[[nodiscard]] double parse_share(std::string_view what, std::string_view text);

/// Any number from 0 up, with a decimal point or a decimal comma.
[[nodiscard]] double parse_amount(std::string_view what, std::string_view text);

/// 90, 0.5s, 15m, 2h or 3d, as seconds.
[[nodiscard]] double parse_duration(std::string_view what, std::string_view text);

/// True, yes, on or 1, and their opposites, in any letter case.
[[nodiscard]] bool parse_switch(std::string_view what, std::string_view text);

/// The position of `text` among the `names`, in any letter case.
[[nodiscard]] std::size_t parse_name(std::string_view what, std::string_view text,
                                     const std::vector<std::string_view>& names);

template <class Choice>
[[nodiscard]] std::vector<std::string_view> names_of(const std::vector<Choice>& choices) {
  std::vector<std::string_view> names;
  names.reserve(choices.size());
  for (const Choice choice : choices) names.push_back(to_string(choice));
  return names;
}

/// The one of `choices` whose `to_string` is `text`.
template <class Choice>
[[nodiscard]] Choice parse_choice(std::string_view what, std::string_view text,
                                  const std::vector<Choice>& choices) {
  return choices[parse_name(what, text, names_of(choices))];
}

[[nodiscard]] RuleSet parse_rules(std::string_view what, std::string_view text);
[[nodiscard]] Selection parse_selection(std::string_view what, std::string_view text);
[[nodiscard]] Mutation parse_mutation(std::string_view what, std::string_view text);
[[nodiscard]] Crossover parse_crossover(std::string_view what, std::string_view text);
[[nodiscard]] int parse_cuts(std::string_view what, std::string_view text);

}  // namespace nqueens
