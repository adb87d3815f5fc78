// Shows progress on stderr: a bar on a terminal, or plain lines at growing intervals in a log.
#pragma once

#include <string_view>

#include "nqueens/run.hpp"

namespace nqueens::cli {

class StatusLine {
 public:
  explicit StatusLine(std::string_view units);
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() { erase_bar(); }

  void show(const Progress& progress);
  void note(std::string_view text);
  void erase_bar() noexcept;

 private:
  std::string_view units_;
  bool on_terminal_;
  bool bar_is_drawn_ = false;
  double next_show_seconds_ = 1;  ///< Nothing is shown before this, so quick work is silent.
};

}  // namespace nqueens::cli
