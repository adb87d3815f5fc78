#include "host/support/thread_pool.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "nqueens/errors.hpp"

namespace nqueens {

void ThreadPool::run(std::size_t tasks, const Task& task) {
  if (tasks <= 1 || size_ == 1) {
    for (std::size_t index = 0; index < tasks; ++index) task(index, 0);
    return;
  }
  start_workers(std::min(size_, tasks) - 1);
  std::unique_lock lock(mutex_);
  task_ = &task;
  tasks_ = tasks;
  next_task_ = 0;
  lock.unlock();
  work_posted_.notify_all();
  run_tasks(0);
  lock.lock();
  workers_idle_.wait(lock, [this] { return busy_workers_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::start_workers(std::size_t wanted) {
  try {
    while (workers_.size() < wanted) {
      workers_.emplace_back([this, thread = workers_.size() + 1](const std::stop_token& stop) {
        worker_loop(stop, thread);
      });
    }
  } catch (const std::system_error& error) {
    throw MachineError(fmt::format("cannot start a thread: {}; ask for fewer", error.what()));
  }
}

void ThreadPool::worker_loop(const std::stop_token& stop, std::size_t thread) {
  std::unique_lock lock(mutex_);
  while (work_posted_.wait(lock, stop, [this] { return next_task_ < tasks_; })) {
    ++busy_workers_;
    lock.unlock();
    run_tasks(thread);
    lock.lock();
    if (--busy_workers_ == 0) workers_idle_.notify_one();
  }
}

void ThreadPool::run_tasks(std::size_t thread) {
  try {
    for (std::size_t index = next_task_++; index < tasks_; index = next_task_++) {
      (*task_)(index, thread);
    }
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    next_task_ = tasks_;
    if (!failure_) failure_ = std::current_exception();
  }
}

}  // namespace nqueens
