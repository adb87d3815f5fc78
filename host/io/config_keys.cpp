#include "host/io/config_keys.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <sstream>
#include <utility>

#include "host/support/strings.hpp"

namespace nqueens {
namespace {

/// Each setting, and its other keys. They include the columns of a sweep's CSV.
constexpr auto kAliases = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"N", "queens n_queens num_queens number_of_queens board_size"},
    {"population", "population_size pop_size pop"},
    {"offspring", "offspring_size num_offspring"},
    {"generations", "max_generations num_generations n_generations ngen ga_pipeline_rounds"},
    {"max-evaluations", "max_evals max_fes"},
    {"selection", "selection_type selection_method"},
    {"tournament", "tournament_size tournsize selection_size parent_selection_count"},
    {"mutation", "mutation_type mutation_method"},
    {"mutation-probability", "mutation_rate mutation_prob mutpb"},
    {"crossover", "crossover_type crossover_method mode"},
    {"crossover-probability", "crossover_rate crossover_prob cxpb"},
    {"cuts", "crossover_cuts crossover_points"},
    {"elites", "elite_size elite_count num_elites"},
    {"islands", "num_islands"},
    {"seed", "random_seed random_state"},
});

/// The fewest letters to insert, delete or change.
std::size_t edit_distance(std::string_view first, std::string_view second) {
  const std::string from = fold_name(first.substr(0, kMaxConfigKeyBytes));
  const std::string to = fold_name(second);
  std::vector<std::size_t> costs(to.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = costs[0]++;
    for (std::size_t i = 1; i < costs.size(); ++i) {
      const std::size_t changed = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(costs[i], std::min({changed, costs[i] + 1, costs[i - 1] + 1}));
    }
  }
  return costs.back();
}

}  // namespace

ConfigKeys::ConfigKeys(const std::vector<std::string>& names) {
  for (const std::string& flag : names) {
    const std::string& name = names_.emplace_back(trim(flag, "-"));
    const auto* aliases =
        std::ranges::find(kAliases, name, [](const auto& each) { return each.first; });
    std::istringstream keys(
        fmt::format("{} {}", name, aliases == kAliases.end() ? "" : aliases->second));
    for (std::string key; keys >> key;) keys_.push_back({key, names_.size() - 1});
  }
}

std::optional<std::size_t> ConfigKeys::find(std::string_view section, std::string_view key) const {
  const std::string own = fold_name(key);
  for (const std::string& name : {fold_name(section) + own, own}) {
    const auto found =
        std::ranges::find(keys_, name, [](const Key& each) { return fold_name(each.text); });
    if (found != keys_.end() && !own.empty()) return found->setting;
  }
  return std::nullopt;
}

bool ConfigKeys::is_name(std::string_view key) const {
  return std::ranges::count(names_, fold_name(key), fold_name) > 0;
}

bool ConfigKeys::is_like_a_key(std::string_view key) const {
  constexpr std::size_t kLettersASlip = 8;
  return edit_distance(key, nearest(key).text) <= fold_name(key).size() / kLettersASlip;
}

const ConfigKeys::Key& ConfigKeys::nearest(std::string_view key) const {
  return *std::ranges::min_element(keys_, {},
                                   [&](const Key& each) { return edit_distance(key, each.text); });
}

std::string ConfigKeys::advice(std::string_view key) const {
  return fmt::format("the nearest is '{}'. The settings are {}", nearest(key).text,
                     fmt::join(names_, ", "));
}

}  // namespace nqueens
