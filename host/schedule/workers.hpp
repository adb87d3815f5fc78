// Runs workers, each on a thread of its own, until the queue is done, one fails or they are
// stopped.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <vector>

#include "host/schedule/stretch.hpp"
#include "host/schedule/work_queue.hpp"
#include "nqueens/run.hpp"

namespace nqueens {

class Worker {
 public:
  virtual ~Worker() = default;

  /// Takes and finishes batches until none is left. A batch that `stop` cuts short is dropped.
  virtual void work(WorkQueue& queue, const std::stop_token& stop) = 0;
};

using Workers = std::vector<std::unique_ptr<Worker>>;

/// Counts some units on the calling thread. After a stop, what it returns is ignored.
using CountBatch = std::function<Uint128(Stretch, const std::stop_token&)>;

/// Takes batches that last about so long, one at a time.
[[nodiscard]] std::unique_ptr<Worker> timed_worker(CountBatch count_batch, double batch_seconds);

[[nodiscard]] std::unique_ptr<Worker> cpu_worker(CountBatch count_batch);

/// The first failure of any worker stops the others and is rethrown here.
[[nodiscard]] Tally run_workers(Workers workers, Stretch units, const Control& control);

}  // namespace nqueens
