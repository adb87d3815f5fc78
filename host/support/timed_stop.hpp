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

/// A token that stops when another does, or when the time is up.
class TimedStop {
 public:
  TimedStop(const std::stop_token& other, std::optional<double> seconds)
      : pass_on_(other, [this] { request(); }) {
    if (seconds) timer_ = std::jthread(std::bind_front(&TimedStop::wait, this, *seconds));
  }

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }
  void request() { source_.request_stop(); }

 private:
  void wait(double seconds, const std::stop_token& cancelled) {
    constexpr double kCentury = 3e9;  // The clock holds only three.
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(
        lock, cancelled,
        std::chrono::milliseconds(static_cast<long>(1000 * std::clamp(seconds, 0.0, kCentury))),
        [] { return false; });
    request();
  }

  std::stop_source source_;
  std::stop_callback<std::function<void()>> pass_on_;
  std::jthread timer_;
};

}  // namespace nqueens
