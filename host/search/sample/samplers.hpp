// The ways to sample a `checked` board. Each may throw `Stopped`, and leaves the result's seed,
// seconds and check to its caller.
#pragma once

#include <cstdint>

#include "host_device/random.hpp"
#include "nqueens/sample.hpp"

namespace nqueens::sampling {

struct SampleJob {
  const Board* board;
  std::uint64_t count;
  std::uint64_t seed;
  int threads;
  Control control;  ///< Its token includes the time limit.

  /// `purpose` is from 1, since the estimator's populations have 0.
  [[nodiscard]] Random<HostPhilox> random(std::uint32_t purpose, std::uint64_t number = 0) const {
    return {
        seed,
        {0, static_cast<std::uint32_t>(number), static_cast<std::uint32_t>(number >> 32), purpose}};
  }
};

[[nodiscard]] bool suits_rejection(const Board& board);
[[nodiscard]] SampleResult sample_by_rejection(const SampleJob& job);

/// It returns what it has after a stop.
[[nodiscard]] SampleResult sample_by_resampling(const SampleJob& job);

}  // namespace nqueens::sampling
