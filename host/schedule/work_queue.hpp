// The one queue that every worker of a count pulls from, so that none idles while work is left.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>

#include "host/schedule/stretch.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens {

struct Tally {
  std::uint64_t units = 0;
  Uint128 solutions = 0;
};

struct BatchSize {
  std::uint64_t wanted = 1;
  std::uint64_t least = 1;  ///< Fewer would leave part of the worker idle.
};

/// Safe to use from any thread.
class WorkQueue {
 public:
  WorkQueue(Stretch units, std::size_t workers) : untaken_(units), workers_(workers) {}

  /// The next batch, or nothing once all are taken. Batches shrink towards the end, so that the
  /// workers finish together.
  [[nodiscard]] std::optional<Stretch> take(BatchSize size);

  void finish(Stretch batch, Uint128 solutions);

  [[nodiscard]] Tally finished() const;

 private:
  mutable std::mutex mutex_;
  Stretch untaken_;
  std::size_t workers_;
  Tally finished_;
};

}  // namespace nqueens
