#include "host/engines/join/gpu_join.hpp"

#include <algorithm>
#include <array>

#include "host/engines/join/slices.hpp"

namespace nqueens::join {
namespace {

/// Bounds the host memory for descriptions of joins, however long the batch is.
constexpr std::uint64_t kMaxUnitsPerCall = 4096;

}  // namespace

std::vector<Uint128> GpuJoin::count(std::span<const detail::Join> joins,
                                    const std::stop_token& stop) {
  const std::vector<cuda::JoinOutcome> outcomes = counter_->count(joins, stop);
  std::vector<Uint128> pairs(joins.size());
  for (std::size_t i = 0; i < joins.size() && !stop.stop_requested(); ++i) {
    pairs[i] = outcomes[i].pairs;
    if (const std::optional<int> side = outcomes[i].half_to_slice) {
      const auto [near, far] = slice_in_two(joins[i].halves[*side]);
      std::array slices{joins[i], joins[i]};
      slices[0].halves[*side] = near;
      slices[1].halves[*side] = far;
      for (const Uint128 part : count(slices, stop)) pairs[i] += part;
    }
  }
  return pairs;
}

Uint128 GpuJoin::count(const Units& units, UnitRange batch, const std::stop_token& stop) {
  Uint128 solutions = 0;
  for (std::uint64_t next = batch.first; next < end_of(batch) && !stop.stop_requested();) {
    std::vector<detail::Join> joins;
    std::vector<int> weights;
    for (; next < end_of(batch) && joins.size() < kMaxUnitsPerCall; ++next) {
      const Unit unit = units[next];
      joins.push_back(unit.join);
      weights.push_back(unit.weight);
    }
    const std::vector<Uint128> pairs = count(joins, stop);
    for (std::size_t i = 0; i < pairs.size(); ++i) solutions += pairs[i] * weights[i];
  }
  return solutions;
}

}  // namespace nqueens::join
