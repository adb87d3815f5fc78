#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <utility>
#include <vector>

#include "host/schedule/dispatcher.hpp"
#include "host/schedule/record.hpp"
#include "host/schedule/work_queue.hpp"

namespace nqueens {

class Worker {
 public:
  /// `check` tries the device out, and throws if it fails.
  explicit Worker(Device place, std::function<void()> check = {})
      : place_(std::move(place)), check_(std::move(check)) {}
  virtual ~Worker() = default;

  [[nodiscard]] const Device& place() const { return place_; }

  void check_device() const {
    if (check_) check_();
  }

  /// Takes and finishes batches until there is none. A batch that `stop` cuts short is dropped.
  virtual void work(WorkQueue& queue, const std::stop_token& stop) = 0;

 private:
  Device place_;
  std::function<void()> check_;
};

using Workers = std::vector<std::unique_ptr<Worker>>;

/// Counts some units on the calling thread. After a stop, what it returns is ignored.
using CountBatch = std::function<Uint128(UnitRange, const std::stop_token&)>;

inline constexpr double kCpuBatchSeconds = 0.05;

/// Takes batches that last about so long, one at a time.
[[nodiscard]] std::unique_ptr<Worker> timed_worker(Device place, CountBatch count_batch,
                                                   double batch_seconds = kCpuBatchSeconds,
                                                   std::function<void()> check = {});

/// `make_counter` is called for each thread.
[[nodiscard]] Workers cpu_workers(int threads, const std::function<CountBatch()>& make_counter);

}  // namespace nqueens
