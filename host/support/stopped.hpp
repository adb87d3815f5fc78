// Ends work from deep inside, where half a result would be of no use.
#pragma once

#include <exception>
#include <stop_token>
#include <utility>

namespace nqueens {

/// It never leaves the library: each public function turns it into an incomplete result.
class Stopped : public std::exception {};

inline void throw_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Stopped();
}

/// For a loop over items that take microseconds. It looks at the token only now and then, and so
/// lets a short loop finish.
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
