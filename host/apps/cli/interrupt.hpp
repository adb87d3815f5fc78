// Lets Ctrl-C stop a command cleanly.
#pragma once

#include <stop_token>
#include <thread>

namespace nqueens::cli {

/// Turns SIGINT and SIGTERM into a stop request. A second signal, a second or more later, ends the
/// process at once. The signal handlers stay installed after this object is destroyed, so that a
/// late signal cannot cut a result short.
class InterruptHandler {
 public:
  InterruptHandler();

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::jthread watcher_;
};

}  // namespace nqueens::cli
