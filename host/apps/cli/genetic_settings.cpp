#include "host/apps/cli/genetic_settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>
#include <vector>

#include "host/apps/cli/flags.hpp"
#include "host/io/config_file.hpp"
#include "host/io/values.hpp"
#include "host/support/files.hpp"
#include "host/support/numbers.hpp"
#include "host/support/strings.hpp"
#include "host/support/text_normaliser.hpp"

namespace nqueens::cli {
namespace {

constexpr std::size_t kMaxConfigBytes = std::size_t{1} << 20;

}  // namespace

GeneticSettings::GeneticSettings(Command& command) : command_(&command) {
  command.add_option("--config", "FILE", config_path_,
                     "Settings from TOML or INI; flags override them");
}

void GeneticSettings::add(Setting setting) {
  Entry& entry = entries_.emplace_back(Entry{std::move(setting), {}});
  const Setting& added = entry.setting;
  command_->add_option(added.name, added.name == "N" ? "" : added.value_name, entry.raw_value,
                       added.help);
}

void GeneticSettings::add_scale_settings(int& n, Scale& scale) {
  const auto parse_size = [](auto what, auto text) {
    return parse_in_range(what, text, 1, kMaxEvolveSize);
  };
  add({"N", "N", fmt::format("Queens, up to {} (default: {})", kMaxEvolveSize, n),
       store_in(n, parse_size), "n_queens"});
  add({"--population", "SIZE", "Boards in a population (default: 100)",
       store_in(scale.population, parse_count), "population_size"});
  add({"--offspring", "SIZE", "Children a generation (default: the population)",
       store_in(scale.offspring, parse_count)});
  add({"--tournament", "SIZE", "Boards drawn to pick two parents (default: 5)",
       store_in(scale.tournament, parse_count), "parent_selection_count"});
  add({"--generations", "COUNT", "The most to run (default: 1000)",
       store_in(scale.generations, parse_count), "ga_pipeline_rounds"});
  add({"--local-search", "TRIALS", "Conflict-directed swaps to try on each child (default: 0)",
       store_in(scale.local_search, parse_count)});
}

void GeneticSettings::add_execution_settings(FitnessMethod& fitness,
                                             std::optional<double>& time_limit_seconds) {
  const auto parse_method = [](auto what, auto text) {
    return parse_choice(what, text,
                        {FitnessMethod::automatic, FitnessMethod::pairs, FitnessMethod::tally});
  };
  add({"--fitness", "auto|pairs|tally", "The same result at different speeds",
       store_in(fitness, parse_method)});
  add({"--time-limit", "TIME", "Stop after 90, 0.5s, 15m, 2h or 3d",
       store_in(time_limit_seconds, parse_duration)});
}

const GeneticSettings::Entry* GeneticSettings::find(std::string_view key) const {
  const auto found = std::ranges::find_if(entries_, [name = fold_name(key)](const Entry& entry) {
    return !name.empty() &&
           (name == fold_name(entry.setting.name) || name == fold_name(entry.setting.config_alias));
  });
  return found == entries_.end() ? nullptr : &*found;
}

void GeneticSettings::apply_config(const std::string& path) const {
  const std::string text = normalise_text(read_file(path, kMaxConfigBytes), path);
  std::map<const Entry*, std::string> set_at;
  for (const ConfigEntry& line :
       parse_config(text, path, [this](auto key) { return find(key) != nullptr; })) {
    const Entry* entry = find(line.key);
    if (entry == nullptr) {
      std::vector<std::string> keys;
      for (const Entry& each : entries_)
        keys.push_back(each.setting.name.substr(each.setting.name.find_first_not_of('-')));
      throw InputError(fmt::format("{}: unknown key '{}'; the keys are {}", line.where, line.key,
                                   fmt::join(keys, ", ")));
    }
    if (const auto [earlier, is_new] = set_at.emplace(entry, line.where); !is_new) {
      throw InputError(
          fmt::format("{}: '{}' was already set at {}", line.where, line.key, earlier->second));
    }
    entry->setting.apply(fmt::format("{}: {}", line.where, line.key), line.value);
  }
}

bool GeneticSettings::is_config_file(const std::string& path) const {
  std::error_code missing;
  return config_path_ && std::filesystem::equivalent(*config_path_, path, missing);
}

void GeneticSettings::apply() const {
  if (config_path_) apply_config(*config_path_);
  for (const Entry& entry : entries_) {
    if (entry.raw_value) entry.setting.apply(entry.setting.name, *entry.raw_value);
  }
}

}  // namespace nqueens::cli
