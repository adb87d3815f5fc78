// The flags that describe one run of the genetic algorithm, and its files.
#pragma once

#include <optional>
#include <string>

#include "host/apps/cli/genetic_settings.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::cli {

class EvolveFlags {
 public:
  explicit EvolveFlags(Command& command);

  /// Parses the flags, and checks that the outputs may be written. Call it before the rest.
  void apply();

  [[nodiscard]] int n() const { return n_; }
  [[nodiscard]] const EvolveOptions& options() const { return options_; }
  [[nodiscard]] const std::optional<std::string>& log_path() const { return log_path_; }

 private:
  void add_scale(Scale& scale);
  void add_operators(Operators& operators);

  int n_ = 8;
  EvolveOptions options_;
  GeneticSettings settings_;
  std::optional<std::string> log_path_;
  std::optional<std::string> checkpoint_path_;
};

}  // namespace nqueens::cli
