// Workers on threads of their own, which stop and join when this goes out of scope.
#pragma once

#include <future>
#include <stop_token>
#include <vector>

#include "host/schedule/dispatcher.hpp"
#include "host/schedule/workers.hpp"

namespace nqueens {

class WorkerThreads {
 public:
  explicit WorkerThreads(Dispatcher& dispatcher) : dispatcher_(&dispatcher) {}
  WorkerThreads(const WorkerThreads&) = delete;
  WorkerThreads& operator=(const WorkerThreads&) = delete;
  ~WorkerThreads() { stop_.request_stop(); }

  void enrol(Workers workers);

  /// A worker that throws is lost to the dispatcher.
  void start();

  /// Batches under way are dropped.
  void stop_and_join();

 private:
  Dispatcher* dispatcher_;
  std::vector<std::pair<WorkerId, std::unique_ptr<Worker>>> enrolled_;
  std::stop_source stop_;
  std::vector<std::future<void>> threads_;
};

}  // namespace nqueens
