// Stopping. Long work watches a `std::stop_token`, which a `TimedStop` also gives a time limit.
#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <utility>

namespace nqueens {

/// Provides a token that stops when `other` stops, when the time is up, or on `request`.
class TimedStop {
 public:
  TimedStop(const std::stop_token& other, std::optional<double> seconds)
      : forward_stop_(other, [this] { request(); }) {
    if (seconds) request_after(*seconds);
  }

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }
  void request() { source_.request_stop(); }

  /// Call this at most once, and only if the constructor was given no time.
  void request_after(double seconds) {
    // Such a time is up before a thread could start, and a short job might finish first.
    if (seconds < 1e-5) {
      request();
    } else {
      timer_ = std::jthread(std::bind_front(&TimedStop::wait, this, seconds));
    }
  }

 private:
  void wait(double seconds, const std::stop_token& cancelled) {
    constexpr double kCenturySeconds = 3e9;  // The clock's nanoseconds overflow at 292 years.
    const std::chrono::milliseconds time(
        static_cast<long>(1000 * std::clamp(seconds, 0.0, kCenturySeconds)));
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, cancelled, time, [] { return false; });
    request();
  }

  std::stop_source source_;
  std::stop_callback<std::function<void()>> forward_stop_;
  std::jthread timer_;
};

/// Ends work from deep inside, where half a result would be of no use. It never leaves the library:
/// each public function turns it into an incomplete result.
class Stopped : public std::exception {};

inline void throw_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Stopped();
}

/// `throw_if_stopped` for a loop over items that take microseconds. It looks at the token only now
/// and then, and so lets a short loop finish.
class StopPoll {
 public:
  explicit StopPoll(std::stop_token stop) : stop_(std::move(stop)) {}

  void tick() {
    if (++ticks_ % kTicksPerCheck == 0) throw_if_stopped(stop_);
  }

 private:
  static constexpr unsigned kTicksPerCheck = 4096;

  std::stop_token stop_;
  unsigned ticks_ = 0;
};

}  // namespace nqueens
