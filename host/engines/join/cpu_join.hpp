// Counts joins on one thread, within a memory budget.
#pragma once

#include <cstddef>
#include <memory>
#include <stop_token>

#include "host/engines/join/units.hpp"
#include "host/schedule/record.hpp"
#include "nqueens/detail/join/half.hpp"
#include "nqueens/detail/join/limits.hpp"
#include "nqueens/detail/join/row_sets.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens::join {

/// Once `stop` is requested, each call returns soon and its result is meaningless.
class CpuJoin {
 public:
  /// `row_sets` must outlive this object. Memory is allocated as it is needed, and kept.
  explicit CpuJoin(const detail::RowSets& row_sets, detail::JoinLimits limits = {});
  ~CpuJoin();

  /// The join's weighted pairs.
  [[nodiscard]] Uint128 count(const detail::Join& join, const std::stop_token& stop = {});

  /// The solutions that a range of units stands for.
  [[nodiscard]] Uint128 count(const Units& units, UnitRange batch,
                              const std::stop_token& stop = {});

 private:
  struct Workspace;

  /// Replaces the workspace by a larger one. Returns false if it is already at the budget.
  [[nodiscard]] bool grow();

  const detail::RowSets* row_sets_;
  std::size_t max_keys_;
  std::size_t block_keys_;
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace nqueens::join
