// While `time_gpu_work` runs, each stream records a pair of events around everything that it
// queues. When the stream is waited for, the pairs become time spans in a shared `BusyLog`.
#include "cuda/runtime/gpu_timer.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <utility>

#include "cuda/runtime/timeline.hpp"

namespace nqueens::cuda {

/// The spans in which each device was busy, in seconds since an origin event on that device.
class BusyLog {
 public:
  BusyLog() = default;
  BusyLog(const BusyLog&) = delete;
  BusyLog& operator=(const BusyLog&) = delete;

  ~BusyLog() {
    // Make each device current before its event is destroyed.
    for (; !devices_.empty(); devices_.erase(devices_.begin()))
      static_cast<void>(cudaSetDevice(devices_.begin()->first));
  }

  void open_current_device(cudaStream_t stream) {
    const std::scoped_lock lock(mutex_);
    const auto [device, is_new] = devices_.try_emplace(current_device());
    if (!is_new) return;
    device->second.origin.record(stream);
    device->second.origin.wait();
  }

  void add(Activity activity, const Event& begin, const Event& end) {
    const std::scoped_lock lock(mutex_);
    DeviceLog& device = devices_.at(current_device());
    // CUDA gives elapsed time as a float, which far from the origin is too coarse for a short copy.
    // So measure the length from the span's own beginning.
    const double from = begin.seconds_since(device.origin);
    device.spans.at(static_cast<std::size_t>(activity))
        .emplace_back(from, from + end.seconds_since(begin));
  }

  [[nodiscard]] double busiest_device_seconds(Activity activity) {
    const std::scoped_lock lock(mutex_);
    double max_seconds = 0;
    for (auto& [index, device] : devices_)
      max_seconds = std::max(max_seconds,
                             covered_seconds(device.spans.at(static_cast<std::size_t>(activity))));
    return max_seconds;
  }

 private:
  using Spans = std::vector<std::pair<double, double>>;

  struct DeviceLog {
    Event origin;
    std::array<Spans, 2> spans;
  };

  /// The length of the spans' union.
  static double covered_seconds(Spans& spans) {
    std::ranges::sort(spans);
    double seconds = 0;
    double reached = 0;
    for (const auto& [from, to] : spans) {
      seconds += std::max(0.0, to - std::max(from, reached));
      reached = std::max(reached, to);
    }
    return seconds;
  }

  std::mutex mutex_;
  std::map<int, DeviceLog> devices_;
};

namespace {

/// The log of the `time_gpu_work` call in progress, if there is one.
class ActiveLog {
 public:
  void set(std::weak_ptr<BusyLog> log) {
    const std::scoped_lock lock(mutex_);
    log_ = std::move(log);
  }

  [[nodiscard]] std::shared_ptr<BusyLog> get() {
    const std::scoped_lock lock(mutex_);
    return log_.lock();
  }

 private:
  std::mutex mutex_;
  std::weak_ptr<BusyLog> log_;
};

constinit ActiveLog active_log;

}  // namespace

void Timeline::begin(Activity activity, cudaStream_t stream) {
  std::shared_ptr<BusyLog> log = active_log.get();
  if (is_open_) pending_.pop_back();  // The last activity threw before its `end`.
  is_open_ = false;
  if (!log) return;
  log->open_current_device(stream);
  pending_.push_back({std::move(log), activity, Event(), Event()});
  is_open_ = true;
  pending_.back().begin.record(stream);
}

void Timeline::end(cudaStream_t stream) {
  if (is_open_) pending_.back().end.record(stream);
  is_open_ = false;
}

void Timeline::collect() {
  if (std::exchange(is_open_, false)) pending_.pop_back();
  for (const TimedActivity& timed : std::exchange(pending_, {}))
    timed.log->add(timed.activity, timed.begin, timed.end);
}

BusySeconds time_gpu_work(const std::function<void()>& work) {
  const auto log = std::make_shared<BusyLog>();
  active_log.set(log);
  work();
  active_log.set({});
  return {log->busiest_device_seconds(Activity::transfer),
          log->busiest_device_seconds(Activity::kernel)};
}

}  // namespace nqueens::cuda
