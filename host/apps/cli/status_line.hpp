// Shows progress: a bar on a terminal, or plain lines at growing intervals in a log.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "nqueens/run.hpp"

namespace nqueens::cli {

/// Where a status line is shown.
struct Screen {
  std::function<void(std::string_view)> write;
  /// In columns. Empty for a log, which cannot be redrawn.
  std::function<int()> width{};
  /// The code that erases the rest of a line, if there is one.
  std::string_view erase_code{};
};

inline constexpr std::string_view kTerminalEraseCode = "\x1b[K";

[[nodiscard]] Screen stderr_screen();

class StatusLine {
 public:
  StatusLine(std::string_view units, Screen screen);
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() { erase_bar(); }

  void show(const Progress& progress);
  void note(std::string_view text);
  void erase_bar();

 private:
  void redraw(std::string_view bar);

  std::string_view units_;
  Screen screen_;
  std::size_t bar_length_ = 0;
  double next_show_seconds_ = 1;  ///< Nothing is shown before this, so quick work is silent.
};

}  // namespace nqueens::cli
