// Flags that several commands share. Values are kept as typed, so that an error can quote them.
#pragma once

#include <fmt/format.h>
#include <CLI/App.hpp>

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nqueens/errors.hpp"
#include "nqueens/run.hpp"

namespace nqueens::cli {

/// An option that tells an empty value from none at all.
CLI::Option* add_text_option(CLI::App& command, const std::string& name,
                             std::optional<std::string>& text, const std::string& help);

/// The one of `choices` whose `to_string` is `text`; the first if there is no text.
template <class Choice>
Choice parse_choice(std::string_view flag, const std::optional<std::string>& text,
                    std::initializer_list<Choice> choices) {
  std::vector<std::string_view> names;
  for (const Choice choice : choices) {
    if (!text || to_string(choice) == *text) return choice;
    names.push_back(to_string(choice));
  }
  throw InputError(fmt::format("{} must be one of {}, not '{}'", flag, fmt::join(names, ", "),
                               text.value_or("")));
}

struct OutputFlags {
  bool json = false;
  bool quiet = false;

  void add_to(CLI::App& command);
};

struct ResourceFlags {
  std::optional<std::string> backend;
  std::optional<std::string> threads;
  std::optional<std::string> devices;

  void add_to(CLI::App& command);
  [[nodiscard]] Resources parse() const;
};

}  // namespace nqueens::cli
