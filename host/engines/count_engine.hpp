// An engine set up for one board: its numbered units, and the ways to count them.
#pragma once

#include <cstdint>

#include "host/schedule/workers.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

/// Whether GPUs would save more time than they take to start.
enum class GpuBenefit : std::uint8_t {
  none,
  unknown,  ///< A timed sample on the CPU decides.
  certain,
};

/// An engine is made from a `checked` board and valid options, and the options must outlive it. The
/// counters and workers that it makes may outlive the engine.
class CountEngine {
 public:
  virtual ~CountEngine() = default;

  [[nodiscard]] virtual Engine engine() const = 0;
  [[nodiscard]] virtual std::uint64_t units() const = 0;

  [[nodiscard]] virtual GpuBenefit gpu_benefit() const { return GpuBenefit::unknown; }

  /// The function with which one CPU thread counts batches, when there are `threads` threads.
  [[nodiscard]] virtual CountBatch cpu_counter(int threads) const = 0;

  /// Starts and checks the GPUs. If none works, this returns no workers, or throws if the options
  /// insist on GPUs.
  [[nodiscard]] virtual Workers gpu_workers() const = 0;
};

}  // namespace nqueens
