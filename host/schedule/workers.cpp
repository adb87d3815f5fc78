#include "host/schedule/workers.hpp"

#include <fmt/format.h>

#include "host/schedule/batch_sizer.hpp"
#include "host/support/stopwatch.hpp"

namespace nqueens {
namespace {

class TimedWorker final : public Worker {
 public:
  TimedWorker(Device device, CountBatch count_batch, double batch_seconds,
              std::function<void()> check)
      : Worker(std::move(device), std::move(check)),
        count_batch_(std::move(count_batch)),
        batch_seconds_(batch_seconds) {}

  void work(WorkQueue& queue, const std::stop_token& stop) override {
    while (const auto batch = queue.take({.wanted = sizer_.units_for(batch_seconds_)})) {
      const Stopwatch watch;
      const Uint128 solutions = count_batch_(*batch, stop);
      if (stop.stop_requested()) return;
      queue.finish(*batch, solutions);
      sizer_.record(batch->size, watch.seconds());
    }
  }

 private:
  CountBatch count_batch_;
  double batch_seconds_;
  BatchSizer sizer_;
};

}  // namespace

std::unique_ptr<Worker> timed_worker(Device device, CountBatch count_batch, double batch_seconds,
                                     std::function<void()> check) {
  return std::make_unique<TimedWorker>(std::move(device), std::move(count_batch), batch_seconds,
                                       std::move(check));
}

Workers cpu_workers(int threads, const std::function<CountBatch()>& make_counter,
                    const std::function<void()>& check) {
  Workers workers;
  for (int i = 0; i < threads; ++i) {
    workers.push_back(
        timed_worker({fmt::format("CPU thread {}", i)}, make_counter(), kCpuBatchSeconds, check));
  }
  return workers;
}

}  // namespace nqueens
