#include "host/schedule/workers.hpp"

#include <fmt/format.h>

#include <chrono>
#include <future>
#include <system_error>
#include <utility>

#include "host/schedule/batch_sizer.hpp"
#include "host/schedule/stopwatch.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

constexpr std::chrono::milliseconds kProgressInterval{100};
constexpr double kCpuBatchSeconds = 0.05;

class TimedWorker final : public Worker {
 public:
  TimedWorker(CountBatch count_batch, double batch_seconds)
      : count_batch_(std::move(count_batch)), batch_seconds_(batch_seconds) {}

  void work(WorkQueue& queue, const std::stop_token& stop) override {
    BatchSizer sizer;
    while (const auto batch = queue.take({.wanted = sizer.units_for(batch_seconds_)})) {
      const Stopwatch watch;
      const Uint128 solutions = count_batch_(*batch, stop);
      if (stop.stop_requested()) return;
      queue.finish(*batch, solutions);
      sizer.record(batch->size, watch.seconds());
    }
  }

 private:
  CountBatch count_batch_;
  double batch_seconds_;
};

/// Threads that stop and join when this goes out of scope, however it does.
class Crew {
 public:
  Crew() = default;
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew() { stop(); }

  void stop() { stop_.request_stop(); }

  void start(std::unique_ptr<Worker> worker, WorkQueue& queue) {
    // The worker also ends on its own thread, which leaves the caller's current GPU alone.
    const auto work = [this, &queue](const std::unique_ptr<Worker> owned) {
      try {
        owned->work(queue, stop_.get_token());
      } catch (...) {
        stop();
        throw;
      }
    };
    try {
      threads_.push_back(std::async(std::launch::async, work, std::move(worker)));
    } catch (const std::system_error& error) {
      throw MachineError(fmt::format("cannot start thread {}: {}; ask for fewer threads",
                                     threads_.size() + 1, error.what()));
    }
  }

  void join(const std::function<void()>& while_waiting) {
    for (std::future<void>& thread : threads_) {
      while (thread.wait_for(kProgressInterval) != std::future_status::ready) while_waiting();
      thread.get();
    }
  }

 private:
  std::stop_source stop_;
  std::vector<std::future<void>> threads_;
};

}  // namespace

std::unique_ptr<Worker> timed_worker(CountBatch count_batch, double batch_seconds) {
  return std::make_unique<TimedWorker>(std::move(count_batch), batch_seconds);
}

std::unique_ptr<Worker> cpu_worker(CountBatch count_batch) {
  return timed_worker(std::move(count_batch), kCpuBatchSeconds);
}

Tally run_workers(Workers workers, Stretch units, const Control& control) {
  const Stopwatch watch;
  WorkQueue queue(units, workers.size());
  Crew crew;
  const std::stop_callback pass_on_stop(control.stop, [&crew] { crew.stop(); });
  for (std::unique_ptr<Worker>& worker : workers) crew.start(std::move(worker), queue);
  crew.join([&] {
    if (control.on_progress) {
      control.on_progress({queue.finished().units, units.size, watch.seconds()});
    }
  });
  return queue.finished();
}

}  // namespace nqueens
