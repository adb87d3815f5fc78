// One worker's view of the scheduler: take a batch, count it, report the result.
#pragma once

#include <cstdint>
#include <optional>

#include "host/schedule/record.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens {

/// The number of units that a worker asks for. The scheduler may give more or fewer.
struct BatchSize {
  std::uint64_t wanted = 1;
  std::uint64_t minimum = 1;  ///< Fewer units would leave part of the device idle.
};

class WorkQueue {
 public:
  virtual ~WorkQueue() = default;

  /// The next batch, or nothing if there is none for now.
  [[nodiscard]] virtual std::optional<UnitRange> take(BatchSize size) = 0;

  virtual void finish(UnitRange batch, Uint128 solutions) = 0;
};

}  // namespace nqueens
