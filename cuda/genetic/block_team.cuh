// A team made of one thread block. host_device/genetic/team.hpp describes the interface.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>

#include "cuda/runtime/warp.cuh"
#include "host_device/genetic/team.hpp"

namespace nqueens::cuda {

/// The block must be whole warps, and its shared memory must begin with a `WarpValues`.
struct BlockTeam {
  using Index = genetic::Index;
  using Cell = Index;
  using WarpValues = std::array<std::uint64_t, kWarpLanes>;  ///< A value from each warp.
  static constexpr bool kSerial = false;

  Cell* cells;

  template <class Action>
  __device__ void once(Action action) const {
    if (threadIdx.x == 0) action();
    __syncthreads();
  }

  template <class Visit>
  __device__ void for_each(Index begin, Index end, Visit visit) const {
    for (Index i = begin + threadIdx.x; i < end; i += blockDim.x) visit(i);
    __syncthreads();
  }

  template <class IsMarked, class Visit>
  __device__ void scan(Index count, IsMarked is_marked, Visit visit) const {
    Index before_round = 0;
    for (Index first = 0; first < count; first += blockDim.x) {
      const Index i = first + threadIdx.x;
      const bool marked = i < count && is_marked(i);
      const unsigned marks = lanes_where(marked);
      const auto of_warp = static_cast<Index>(from_each_warp(__popc(marks), 0));
      const Index before_warp = warp_reduce(
          static_cast<unsigned>(lane_index()) < warp_in_block() ? of_warp : 0, std::plus<>());
      if (i < count) visit(i, marked, before_round + before_warp + rank_among(marks));
      before_round += warp_reduce(of_warp, std::plus<>());
    }
    __syncthreads();
  }

  template <class Term>
  [[nodiscard]] __device__ std::uint64_t sum(Index count, Term term) const {
    std::uint64_t own = 0;
    for (Index i = threadIdx.x; i < count; i += blockDim.x) own += term(i);
    return warp_reduce(from_each_warp(warp_reduce(own, std::plus<>()), 0), std::plus<>());
  }

  template <class Test>
  [[nodiscard]] __device__ Index find_first(Index count, Test passes) const {
    Index found = count;
    for (Index first = 0; first < count && found == count; first += blockDim.x) {
      const Index i = first + threadIdx.x;
      const unsigned passed = lanes_where(i < count && passes(i));
      // Only lane 0's value is used: its `i`, plus the number of the first lane that passed.
      const Index in_warp = passed == 0 ? count : i + __popc(~passed & (passed - 1));
      found = warp_reduce(static_cast<Index>(from_each_warp(in_warp, count)),
                          [](Index a, Index b) { return std::min(a, b); });
    }
    return found;
  }

  __device__ static Cell increment(Cell& cell) { return atomicAdd(&cell, 1U); }
  __device__ static void store_max(Cell& cell, Index to) { atomicMax(&cell, to); }

 private:
  /// Lane k of every warp gets `value` from warp k's first lane, or `absent` if there is no warp k.
  __device__ static std::uint64_t from_each_warp(std::uint64_t value, std::uint64_t absent) {
    auto& warp_values = shared_at<WarpValues>(0);
    if (lane_index() == 0) warp_values[warp_in_block()] = value;
    __syncthreads();
    const auto lane = static_cast<unsigned>(lane_index());
    const std::uint64_t theirs = lane < blockDim.x / kWarpLanes ? warp_values[lane] : absent;
    __syncthreads();
    return theirs;
  }
};

}  // namespace nqueens::cuda
