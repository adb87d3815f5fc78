// A thread pool for many short parallel loops. Its threads stay alive between loops.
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
  /// `thread` is below `size()`. Thread 0 is the caller of `run`.
  using Task = std::function<void(std::size_t task, std::size_t thread)>;

  /// `threads` includes the calling thread. The others start when a loop first needs them.
  explicit ThreadPool(std::size_t threads) : size_(threads) {}

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Returns when tasks 0 to `tasks` - 1 are done, and rethrows the first exception.
  void run(std::size_t tasks, const Task& task);

 private:
  void start_workers(std::size_t wanted);
  void worker_loop(const std::stop_token& stop, std::size_t thread);
  void run_tasks(std::size_t thread);

  std::size_t size_;
  std::mutex mutex_;
  std::condition_variable_any work_posted_;
  std::condition_variable workers_idle_;
  const Task* task_ = nullptr;
  std::size_t tasks_ = 0;
  std::atomic<std::size_t> next_task_ = 0;
  std::size_t busy_workers_ = 0;
  std::exception_ptr failure_;
  /// Declared last, so that the threads are joined before the other members are destroyed.
  std::vector<std::jthread> workers_;
};

}  // namespace nqueens
