// Adds a time limit to a stop token.
#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>

namespace nqueens {

/// Provides a token that stops when `other` stops, when the time is up, or on `request`.
class TimedStop {
 public:
  TimedStop(const std::stop_token& other, std::optional<double> seconds)
      : forward_stop_(other, [this] { request(); }) {
    if (seconds) timer_ = std::jthread(std::bind_front(&TimedStop::wait, this, *seconds));
  }

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }
  void request() { source_.request_stop(); }

 private:
  void wait(double seconds, const std::stop_token& cancelled) {
    constexpr double kCenturySeconds = 3e9;  // The clock's nanoseconds overflow at 292 years.
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, cancelled,
                                           std::chrono::milliseconds(static_cast<long>(
                                               1000 * std::clamp(seconds, 0.0, kCenturySeconds))),
                                           [] { return false; });
    request();
  }

  std::stop_source source_;
  std::stop_callback<std::function<void()>> forward_stop_;
  std::jthread timer_;
};

}  // namespace nqueens
