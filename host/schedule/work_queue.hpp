// What a worker sees of the one queue that all the workers of a count pull from.
#pragma once

#include <cstdint>
#include <optional>

#include "host/schedule/record.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens {

struct BatchSize {
  std::uint64_t wanted = 1;
  std::uint64_t least = 1;  ///< Fewer would leave part of the worker idle.
};

class WorkQueue {
 public:
  virtual ~WorkQueue() = default;

  /// The next batch, or nothing if there is none for now.
  [[nodiscard]] virtual std::optional<UnitRange> take(BatchSize size) = 0;

  virtual void finish(UnitRange batch, Uint128 solutions) = 0;
};

}  // namespace nqueens
