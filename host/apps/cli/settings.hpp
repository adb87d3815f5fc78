// The genetic algorithm's settings by name, for flags and config files alike.
#pragma once

#include <functional>
#include <list>
#include <optional>
#include <string>
#include <string_view>

#include "host/apps/cli/command.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::cli {

class Settings {
 public:
  /// `what` names the flag, or the file, line and key, for an error.
  using Apply = std::function<void(std::string_view what, std::string_view text)>;

  struct Setting {
    std::string name;        ///< "--population", or "N".
    std::string value_name;  ///< Empty for a switch, which is also a flag that begins --no-.
    std::string help;
    Apply apply;
    std::string config_alias{};
  };

  /// Settings may be added for as long as the command stays where it is.
  explicit Settings(Command& command);

  void add(Setting setting);

  template <class Value, class Parse>
  static Apply into(Value& value, Parse parse) {
    return [&value, parse](std::string_view what, std::string_view text) {
      value = parse(what, text);
    };
  }

  void add_scale(int& n, Scale& scale);
  void add_execution(FitnessMethod& fitness, std::optional<double>& time_limit_seconds);

  /// Applies the --config file, whose keys are the settings' names and aliases, and then the flags.
  void apply() const;

  [[nodiscard]] bool is_config_file(const std::string& path) const;

 private:
  struct Entry {
    Setting setting;
    Typed typed;
  };

  void apply_config(const std::string& path) const;
  [[nodiscard]] const Entry* find(std::string_view key) const;

  Command* command_;
  Typed config_path_;
  std::list<Entry> entries_;
};

}  // namespace nqueens::cli
