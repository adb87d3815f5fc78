// An engine set up for one board: its numbered units, and the ways to count them.
#pragma once

#include <cstdint>

#include "host/schedule/workers.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

/// Whether GPUs would repay the time that they take to start.
enum class GpuBenefit : std::uint8_t {
  none,
  unknown,  ///< A timed sample on the CPU decides.
  certain,
};

/// It is made from a `checked` board and valid options. The options must outlive it. The counters
/// and workers that it makes may outlive it.
class CountEngine {
 public:
  virtual ~CountEngine() = default;

  [[nodiscard]] virtual Engine engine() const = 0;
  [[nodiscard]] virtual std::uint64_t units() const = 0;

  [[nodiscard]] virtual GpuBenefit gpu_benefit() const { return GpuBenefit::unknown; }

  /// For one of `threads` threads.
  [[nodiscard]] virtual CountBatch cpu_counter(int threads) const = 0;

  /// Starts and checks the GPUs. There are none if none works, unless the options insist on them.
  [[nodiscard]] virtual Workers gpu_workers() const = 0;
};

}  // namespace nqueens
