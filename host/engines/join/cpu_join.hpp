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

/// Once `stop` is requested each call soon returns, with a number that means nothing.
class CpuJoin {
 public:
  /// `row_sets` must outlive this. Memory is taken as it is needed, and kept.
  explicit CpuJoin(const detail::RowSets& row_sets, detail::JoinLimits limits = {});
  ~CpuJoin();

  [[nodiscard]] Uint128 count(const detail::Join& join, const std::stop_token& stop = {});

  /// The weighted solutions of some units.
  [[nodiscard]] Uint128 count(const Units& units, UnitRange batch,
                              const std::stop_token& stop = {});

 private:
  struct Space;

  [[nodiscard]] bool grow();

  const detail::RowSets* row_sets_;
  std::size_t most_keys_;
  std::size_t block_keys_;
  std::unique_ptr<Space> space_;
};

}  // namespace nqueens::join
