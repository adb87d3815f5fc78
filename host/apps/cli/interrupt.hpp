// Lets Ctrl-C, or a time limit, stop a command cleanly.
#pragma once

#include <optional>
#include <stop_token>
#include <thread>

namespace nqueens::cli {

/// Turns SIGINT, SIGTERM and the time limit into a stop request. A second signal, a second or more
/// later, ends the process at once. The signal handlers stay installed after this object is
/// destroyed, so that a late signal cannot cut a result short.
class InterruptHandler {
 public:
  explicit InterruptHandler(std::optional<double> time_limit_seconds);

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::jthread watcher_;
};

/// Marks work that may not notice a stop, such as a write to a pipe that nobody reads. If it is
/// still going 0.4 s after an `InterruptHandler`'s stop, the process ends with exit code 3. Use it
/// on the main thread only, and never one inside another.
class ExitIfStuck {
 public:
  /// `doing` is a literal that completes "stopped while ...".
  explicit ExitIfStuck(const char* doing);
  ExitIfStuck(const ExitIfStuck&) = delete;
  ExitIfStuck& operator=(const ExitIfStuck&) = delete;
  ~ExitIfStuck();
};

}  // namespace nqueens::cli
