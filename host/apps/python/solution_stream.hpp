// Turns `list`, which calls back, into something that an iterator can pull from.
#pragma once

#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "nqueens/solve.hpp"

namespace nqueens::python {

/// The search runs on a thread of its own, and waits whenever it is a buffer ahead of the reader.
class SolutionStream {
 public:
  /// Throws `InputError`.
  SolutionStream(Board board, ListOptions options);

  /// The solutions found since the last call, one after another, or nothing after the last. There
  /// may be none, because it waits only briefly, so that the caller can notice Ctrl-C.
  [[nodiscard]] std::optional<std::vector<int>> take();

  /// Whether the list reached its end or its limit. Ask once `take` has returned nothing.
  [[nodiscard]] bool complete() const { return complete_; }

 private:
  void search(const std::stop_token& stop);

  Board board_;
  ListOptions options_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::vector<int> found_;
  bool has_ended_ = false;
  bool complete_ = false;
  std::exception_ptr failure_;
  /// Declared last, so that it is stopped and joined before the other members are destroyed.
  std::jthread searcher_;
};

}  // namespace nqueens::python
