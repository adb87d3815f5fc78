#include "host/apps/cli/status_line.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <string>
#include <utility>

#include "host/apps/cli/output.hpp"
#include "host/io/progress.hpp"

namespace nqueens::cli {
namespace {

constexpr double kMinLogInterval = 10;
constexpr double kMaxLogInterval = 600;

bool stderr_can_redraw() {
  const char* terminal = std::getenv("TERM");  // NOLINT(concurrency-mt-unsafe): nothing sets it.
  return isatty(STDERR_FILENO) != 0 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

int terminal_width() {
  winsize size{};
  const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  return known ? size.ws_col : 80;
}

}  // namespace

Screen stderr_screen() {
  if (!stderr_can_redraw()) return {print_to_stderr};
  return {print_to_stderr, terminal_width, kTerminalEraseCode};
}

StatusLine::StatusLine(std::string_view units, Screen screen)
    : units_(units), screen_(std::move(screen)) {}

void StatusLine::show(const Progress& progress) {
  if (progress.seconds < next_show_seconds_) return;
  if (screen_.width) {
    // Writing in the last column would wrap.
    redraw(progress_bar(progress, units_, screen_.width() - 1));
  } else {
    note(fmt::format("{} of {} {}, {}", progress.units_done, progress.units_total, units_,
                     describe(progress, units_)));
    next_show_seconds_ =
        progress.seconds + std::clamp(progress.seconds, kMinLogInterval, kMaxLogInterval);
  }
}

void StatusLine::note(std::string_view text) {
  erase_bar();
  screen_.write(fmt::format("{}{}\n", kMessagePrefix, text));
}

void StatusLine::erase_bar() {
  if (bar_length_ == 0) return;
  redraw("");
  screen_.write("\r");
}

void StatusLine::redraw(std::string_view bar) {
  std::string line = '\r' + std::string(bar);
  // A notebook has no code for erasing, so spaces cover what is left of the last bar.
  if (screen_.erase_code.empty()) line.resize(1 + std::max(bar.size(), bar_length_), ' ');
  screen_.write(line.append(screen_.erase_code));
  bar_length_ = bar.size();
}

}  // namespace nqueens::cli
