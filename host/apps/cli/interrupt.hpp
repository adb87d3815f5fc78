#pragma once

#include <stop_token>
#include <thread>

namespace nqueens::cli {

/// Turns SIGINT and SIGTERM into a stop request. The handlers stay for the rest of the process, so
/// that a late signal cannot cut a result short.
class Interrupt {
 public:
  Interrupt();

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::jthread watcher_;
};

}  // namespace nqueens::cli
