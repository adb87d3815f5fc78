// One call into the library, which Python runs on a thread of its own and watches from another.
#pragma once

#include <mutex>
#include <stop_token>
#include <string>

#include "host/apps/cli/status_line.hpp"
#include "nqueens/run.hpp"

namespace nqueens::python {

/// The library's callbacks never call Python. They leave text here for the watcher to take.
class Job {
 public:
  /// `bar_width` is 0 for a log.
  Job(std::string units, bool quiet, int bar_width, bool is_terminal);

  [[nodiscard]] Control control();

  void stop() { stop_.request_stop(); }

  /// Call it on the job's thread, or once that has ended.
  void erase_bar() { status_.erase_bar(); }

  /// What is to be written to stderr since the last call.
  [[nodiscard]] std::string take_text();

 private:
  [[nodiscard]] cli::Screen screen(int bar_width, bool is_terminal);

  std::string units_;
  bool quiet_;
  std::stop_source stop_;
  std::mutex mutex_;
  std::string text_;
  cli::StatusLine status_;
};

}  // namespace nqueens::python
