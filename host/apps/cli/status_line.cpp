#include "host/apps/cli/status_line.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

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

StatusLine::StatusLine(std::string_view units) : units_(units), on_terminal_(stderr_can_redraw()) {}

void StatusLine::show(const Progress& progress) {
  if (progress.seconds < next_show_seconds_) return;
  if (on_terminal_) {
    // Writing in the last column would wrap.
    print_to_stderr(
        fmt::format("\r{}\x1b[K", progress_bar(progress, units_, terminal_width() - 1)));
    bar_is_drawn_ = true;
  } else {
    print_message(fmt::format("{} of {} {}, {}", progress.units_done, progress.units_total, units_,
                              describe(progress, units_)));
    next_show_seconds_ =
        progress.seconds + std::clamp(progress.seconds, kMinLogInterval, kMaxLogInterval);
  }
}

void StatusLine::note(std::string_view text) {
  erase_bar();
  print_message(text);
}

void StatusLine::erase_bar() noexcept {
  if (bar_is_drawn_) print_to_stderr("\r\x1b[K");
  bar_is_drawn_ = false;
}

}  // namespace nqueens::cli
