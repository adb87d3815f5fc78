#pragma once

#include <string_view>

#include "host/apps/cli/interrupt.hpp"
#include "host/apps/cli/status_line.hpp"
#include "nqueens/run.hpp"

namespace nqueens::cli {

/// Connects a computation to Ctrl-C and, unless quiet, to stderr, for as long as this lives.
class Terminal {
 public:
  /// `units` is what its progress counts: "units", "generations".
  Terminal(std::string_view units, bool quiet) : status_(units), quiet_(quiet) {}

  [[nodiscard]] Control control() {
    if (quiet_) return {.stop = interrupt_.token()};
    return {.on_progress = [this](const Progress& progress) { status_.show(progress); },
            .on_note = [this](std::string_view text) { status_.note(text); },
            .stop = interrupt_.token()};
  }

  /// Before a result is printed.
  void erase_progress() { status_.erase_bar(); }

 private:
  Interrupt interrupt_;
  StatusLine status_;
  bool quiet_;
};

}  // namespace nqueens::cli
