// --estimate, with which `merge` and `status` compare a finished count with an estimate.
#pragma once

#include <optional>
#include <string>

#include "host/commands/console.hpp"
#include "host/commands/option.hpp"
#include "nqueens/estimate.hpp"
#include "nqueens/journal.hpp"

namespace nqueens::commands {

class CountCheckOption {
 public:
  [[nodiscard]] OptionTable table();

  /// Makes the estimate, if it was asked for and the count is finished. It says if it could not.
  void run(Console& console, const MergeResult& sum);

  /// The JSON with any key `estimate` added.
  [[nodiscard]] Json added_to(Json json) const;

  /// One line without its newline, or nothing.
  [[nodiscard]] std::string text() const;

 private:
  bool is_wanted_ = false;
  double seconds_ = EstimateOptions().time_limit_seconds;
  std::optional<CountCheck> check_;
};

}  // namespace nqueens::commands
