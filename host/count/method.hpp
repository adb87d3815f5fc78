// An engine set up for one board: its numbered units, and the ways to count them.
#pragma once

#include <cstdint>
#include <memory>

#include "host/count/backtrack/units.hpp"
#include "host/count/join/units.hpp"
#include "host/schedule/workers.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

class Method {
 public:
  virtual ~Method() = default;

  [[nodiscard]] virtual Engine engine() const = 0;
  [[nodiscard]] virtual std::uint64_t units() const = 0;

  /// Whether GPUs would repay their start. `maybe` leaves it to a timed sample.
  enum class Need : std::uint8_t { never, maybe, surely };
  [[nodiscard]] virtual Need need_for_gpus() const { return Need::maybe; }

  /// For one of `threads` threads.
  [[nodiscard]] virtual CountBatch cpu_counter(int threads) const = 0;

  /// Starts and checks the GPUs. There are none if none works, unless the options insist on them.
  [[nodiscard]] virtual Workers gpu_workers() const = 0;
};

// The board is `checked`. The options must be valid, and outlive the method. What it makes does not
// need it.

[[nodiscard]] std::unique_ptr<Method> backtrack_method(
    std::shared_ptr<const backtrack::UnitList> units, const CountOptions& options);
[[nodiscard]] std::unique_ptr<Method> join_method(join::Units units, const CountOptions& options);
[[nodiscard]] std::unique_ptr<Method> reference_method(const Board& board);
[[nodiscard]] std::unique_ptr<Method> constraint_method(const Board& board);

}  // namespace nqueens
