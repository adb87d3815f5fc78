// The settings of evolve and sweep. Each is declared once, and is then both a flag and a key in a
// --config file.
#pragma once

#include <functional>
#include <list>
#include <optional>
#include <string>
#include <string_view>

#include "host/apps/cli/command.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::cli {

class GeneticSettings {
 public:
  /// Parses and stores a value. `what` is for errors: the flag, or the file, line and key.
  using Apply = std::function<void(std::string_view what, std::string_view text)>;

  struct Setting {
    std::string name;        ///< "--population", or "N".
    std::string value_name;  ///< Empty for a switch, which also gets a --no- form.
    std::string help;
    Apply apply;
    std::string config_alias{};  ///< A second key for it in config files.
  };

  /// Keeps a pointer to `command`, so add every setting before the command is moved.
  explicit GeneticSettings(Command& command);

  void add(Setting setting);

  template <class Value, class Parse>
  static Apply store_in(Value& value, Parse parse) {
    return [&value, parse](std::string_view what, std::string_view text) {
      value = parse(what, text);
    };
  }

  void add_scale_settings(int& n, Scale& scale);
  void add_execution_settings(FitnessMethod& fitness, std::optional<double>& time_limit_seconds);

  /// Applies the --config file, whose keys are the settings' names and aliases, and then the flags.
  void apply() const;

  [[nodiscard]] bool is_config_file(const std::string& path) const;

 private:
  struct Entry {
    Setting setting;
    RawValue raw_value;
  };

  void apply_config(const std::string& path) const;
  [[nodiscard]] const Entry* find(std::string_view key) const;

  Command* command_;
  RawValue config_path_;
  std::list<Entry> entries_;  ///< A list, because the command's options point into it.
};

}  // namespace nqueens::cli
