// A command and its flags as plain data. The parser, the man page and the completions are all made
// from it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace nqueens::cli {

enum class Exit : std::uint8_t {
  done = 0,
  answer_is_no = 1,
  bad_input = 2,
  stopped = 3,
  machine_failed = 4,
};

/// A value is kept as typed, so that an error can quote it, and an empty one is not none.
using Typed = std::optional<std::string>;

struct Option {
  std::string name;        ///< "--depth", "-q,--quiet", or "N" for an operand.
  std::string value_name;  ///< Empty for a flag or an operand.
  std::string help;
  std::variant<bool*, Typed*, std::vector<std::string>*> target;

  [[nodiscard]] bool is_operand() const { return !name.starts_with('-'); }

  /// A flag that also has a --no- form. It is typed as "on" or "off".
  [[nodiscard]] bool is_switch() const {
    return !is_operand() && value_name.empty() && std::holds_alternative<Typed*>(target);
  }
};

struct Command {
  std::string name;
  std::string summary;
  std::string examples;
  std::vector<Option> options{};
  std::function<Exit()> run{};  ///< Once the options' targets are filled. It owns them.

  void add_flag(std::string flag, bool& is_set, std::string help) {
    options.push_back({std::move(flag), "", std::move(help), &is_set});
  }

  template <class Target>
  void add_option(std::string flag, std::string value_name, Target& target, std::string help) {
    options.push_back({std::move(flag), std::move(value_name), std::move(help), &target});
  }

  template <class Target>
  void add_operand(std::string operand, Target& target, std::string help) {
    add_option(std::move(operand), "", target, std::move(help));
  }
};

}  // namespace nqueens::cli
