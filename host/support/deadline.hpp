// A stop condition that a loop can poll.
#pragma once

#include <optional>
#include <stop_token>
#include <utility>

#include "host/support/stopwatch.hpp"

namespace nqueens {

/// Calling it returns true once a stop is requested or the time limit has passed. The time counts
/// from construction.
class Deadline {
 public:
  Deadline(std::stop_token stop, std::optional<double> seconds)
      : stop_(std::move(stop)), seconds_(seconds) {}

  bool operator()() const {
    return stop_.stop_requested() || (seconds_ && watch_.seconds() >= *seconds_);
  }

 private:
  std::stop_token stop_;
  std::optional<double> seconds_;
  Stopwatch watch_;
};

}  // namespace nqueens
