#include "cuda/runtime/gpu_timer.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <utility>

#include "cuda/runtime/timeline.hpp"

namespace nqueens::cuda {

/// When each device was busy, in seconds since an event of its own.
class Ledger {
 public:
  Ledger() = default;
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;

  ~Ledger() {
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
    Device& device = devices_.at(current_device());
    // A float of milliseconds since the origin is too coarse for a short copy's length.
    const double from = begin.seconds_since(device.origin);
    device.spans.at(static_cast<std::size_t>(activity))
        .emplace_back(from, from + end.seconds_since(begin));
  }

  [[nodiscard]] double busiest(Activity activity) {
    const std::scoped_lock lock(mutex_);
    double most = 0;
    for (auto& [index, device] : devices_)
      most = std::max(most, covered(device.spans.at(static_cast<std::size_t>(activity))));
    return most;
  }

 private:
  using Spans = std::vector<std::pair<double, double>>;

  struct Device {
    Event origin;
    std::array<Spans, 2> spans;
  };

  static double covered(Spans& spans) {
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
  std::map<int, Device> devices_;
};

namespace {

class RunningLedger {
 public:
  void set(std::weak_ptr<Ledger> ledger) {
    const std::scoped_lock lock(mutex_);
    ledger_ = std::move(ledger);
  }

  [[nodiscard]] std::shared_ptr<Ledger> get() {
    const std::scoped_lock lock(mutex_);
    return ledger_.lock();
  }

 private:
  std::mutex mutex_;
  std::weak_ptr<Ledger> ledger_;
};

constinit RunningLedger running;

}  // namespace

void Timeline::begin(Activity activity, cudaStream_t stream) {
  std::shared_ptr<Ledger> ledger = running.get();
  if (is_open_) entries_.pop_back();  // It failed on the way.
  is_open_ = false;
  if (!ledger) return;
  ledger->open_current_device(stream);
  entries_.push_back({std::move(ledger), activity, Event(), Event()});
  is_open_ = true;
  entries_.back().begin.record(stream);
}

void Timeline::end(cudaStream_t stream) {
  if (is_open_) entries_.back().end.record(stream);
  is_open_ = false;
}

void Timeline::settle() {
  if (std::exchange(is_open_, false)) entries_.pop_back();
  for (const Entry& entry : std::exchange(entries_, {}))
    entry.ledger->add(entry.activity, entry.begin, entry.end);
}

BusySeconds time_gpu_work(const std::function<void()>& work) {
  const auto ledger = std::make_shared<Ledger>();
  running.set(ledger);
  work();
  running.set({});
  return {ledger->busiest(Activity::transfer), ledger->busiest(Activity::kernel)};
}

}  // namespace nqueens::cuda
