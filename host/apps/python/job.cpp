#include "host/apps/python/job.hpp"

#include <utility>

namespace nqueens::python {

Job::Job(std::string units, bool quiet, int bar_width, bool is_terminal)
    : units_(std::move(units)), quiet_(quiet), status_(units_, screen(bar_width, is_terminal)) {}

Control Job::control() {
  if (quiet_) return {.stop = stop_.get_token()};
  return {.on_progress = [this](const Progress& progress) { status_.show(progress); },
          .on_note = [this](std::string_view text) { status_.note(text); },
          .stop = stop_.get_token()};
}

std::string Job::take_text() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(text_, {});
}

cli::Screen Job::screen(int bar_width, bool is_terminal) {
  cli::Screen screen{[this](std::string_view text) {
    const std::scoped_lock lock(mutex_);
    text_ += text;
  }};
  if (bar_width > 0) screen.width = [bar_width] { return bar_width; };
  if (is_terminal) screen.erase_code = cli::kTerminalEraseCode;
  return screen;
}

}  // namespace nqueens::python
