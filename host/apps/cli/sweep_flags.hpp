// The flags that describe a sweep, and its files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/apps/cli/genetic_settings.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens::cli {

class SweepFlags {
 public:
  static constexpr int kDefaultSize = 8;

  explicit SweepFlags(Command& command);

  [[nodiscard]] std::optional<std::string> take_size_from_an_axis() {
    return settings_.take_size_from_an_axis();
  }

  /// Also checks that the plots may be written.
  [[nodiscard]] SweepOptions parse();

  [[nodiscard]] bool wants_plots() const { return !no_plots_; }

 private:
  void add_axes(SweepAxes& axes);

  SweepOptions options_;
  GeneticSettings settings_;
  std::vector<bool> elitism_;
  bool no_elitism_ = false;
  bool no_plots_ = false;
};

[[nodiscard]] std::optional<int> size_without_solution(const SweepAxes& axes);

}  // namespace nqueens::cli
