// Counts joins on one stream of one GPU. Only their descriptions go in, and sizes and counts come
// out: the lists are made, bucketed and matched on the device.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "nqueens/detail/join/half.hpp"
#include "nqueens/detail/join/limits.hpp"
#include "nqueens/detail/join/row_sets.hpp"

namespace nqueens::cuda {

struct JoinOutcome {
  std::uint64_t pairs = 0;
  /// Set if the join was too large for the memory and was not counted: the half to slice.
  std::optional<int> half_to_slice{};
};

/// Every call throws `MachineError` if the device fails.
class JoinCounter {
 public:
  virtual ~JoinCounter() = default;

  /// Small joins share launches, and a large one takes many. Once `stop` is requested this returns
  /// within a few launches, with meaningless results.
  [[nodiscard]] virtual std::vector<JoinOutcome> count(std::span<const detail::Join> joins,
                                                       const std::stop_token& stop) = 0;
};

/// A counter for halves with as many rows as `row_sets`, which must outlive it. It allocates memory
/// as it is needed.
[[nodiscard]] std::unique_ptr<JoinCounter> make_join_counter(int device,
                                                             const detail::RowSets& row_sets,
                                                             detail::JoinLimits limits);

}  // namespace nqueens::cuda
