// Shares many short parallel loops among threads that stay alive between them.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace nqueens {

class ThreadPool {
 public:
  /// `thread` is from 0, the caller, to `size()` - 1.
  using Task = std::function<void(std::size_t task, std::size_t thread)>;

  /// The caller counts as one. The others start when a loop first needs them.
  explicit ThreadPool(std::size_t threads) : size_(threads) {}

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Returns when tasks 0 to `tasks` - 1 are done, and rethrows the first failure.
  void run(std::size_t tasks, const Task& task);

 private:
  void add_helpers(std::size_t wanted);
  void help(const std::stop_token& stop, std::size_t thread);
  void take_tasks(std::size_t thread);

  std::size_t size_;
  std::mutex mutex_;
  std::condition_variable_any work_posted_;
  std::condition_variable helper_left_;
  const Task* task_ = nullptr;
  std::size_t tasks_ = 0;
  std::atomic<std::size_t> next_task_ = 0;
  std::size_t busy_helpers_ = 0;
  std::exception_ptr failure_;
  std::vector<std::jthread> helpers_;
};

}  // namespace nqueens
