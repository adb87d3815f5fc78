// Flags that several commands share. Values are kept as typed, so that an error can quote them.
#pragma once

#include <CLI/App.hpp>

#include <optional>
#include <string>

#include "nqueens/errors.hpp"
#include "nqueens/run.hpp"

namespace nqueens::cli {

/// An option that tells an empty value from none at all.
CLI::Option* add_text_option(CLI::App& command, const std::string& name,
                             std::optional<std::string>& text, const std::string& help);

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
