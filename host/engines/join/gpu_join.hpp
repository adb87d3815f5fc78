// Counts joins of any size on one GPU, by slicing those that exceed its memory budget.
#pragma once

#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include "cuda/join/join_counter.hpp"
#include "host/engines/join/units.hpp"
#include "host/schedule/record.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens::join {

/// Every call throws `MachineError` if the device fails. Once `stop` is requested, each call
/// returns soon and its results are meaningless.
class GpuJoin {
 public:
  /// `row_sets` must outlive this object.
  GpuJoin(int device, const detail::RowSets& row_sets, detail::JoinLimits limits = {})
      : counter_(cuda::make_join_counter(device, row_sets, limits)) {}

  /// Each join's weighted pairs.
  [[nodiscard]] std::vector<Uint128> count(std::span<const detail::Join> joins,
                                           const std::stop_token& stop = {});

  /// The solutions that a range of units stands for.
  [[nodiscard]] Uint128 count(const Units& units, UnitRange batch,
                              const std::stop_token& stop = {});

 private:
  std::unique_ptr<cuda::JoinCounter> counter_;
};

}  // namespace nqueens::join
