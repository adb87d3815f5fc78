// Gives a command the `Control` to pass to the library.
#pragma once

#include <optional>
#include <string_view>

#include "host/apps/cli/interrupt.hpp"
#include "host/apps/cli/status_line.hpp"
#include "nqueens/run.hpp"

namespace nqueens::cli {

/// Stops a computation on Ctrl-C or at the time limit and, unless quiet, shows its progress and
/// notes on stderr. It must outlive the computation. Its destructor erases the progress bar.
class Terminal {
 public:
  /// `units` names what the progress counts, such as "units" or "generations". The time counts from
  /// here, so that it includes reading the input and printing the result.
  Terminal(std::string_view units, bool quiet, std::optional<double> time_limit_seconds = {})
      : interrupt_(time_limit_seconds), status_(units, stderr_screen()), quiet_(quiet) {}

  [[nodiscard]] Control control() {
    if (quiet_) return {.stop = interrupt_.token()};
    return {.on_progress = [this](const Progress& progress) { status_.show(progress); },
            .on_note = [this](std::string_view text) { status_.note(text); },
            .stop = interrupt_.token()};
  }

  /// Call this before printing a result.
  void erase_progress() { status_.erase_bar(); }

 private:
  InterruptHandler interrupt_;
  StatusLine status_;
  bool quiet_;
};

}  // namespace nqueens::cli
