// What kernels need to know of the warp and the block that they run in.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

namespace nqueens::cuda {

inline constexpr int kWarpLanes = 32;
inline constexpr unsigned kAllLanes = 0xFFFFFFFFU;

/// The shared memory that the launch asked for.
extern __shared__ uint4 dynamic_shared_memory[];  // NOLINT: CUDA allows only this form.

template <class Value>
__device__ Value& shared_at(unsigned byte) {
  return *reinterpret_cast<Value*>(reinterpret_cast<char*>(dynamic_shared_memory) + byte);
}

__device__ inline int lane_index() { return static_cast<int>(threadIdx.x % kWarpLanes); }

__device__ inline unsigned warp_in_block() { return threadIdx.x / kWarpLanes; }

/// For a value that all lanes share. It shows the compiler so, and branches that depend on it then
/// need no code to part the warp and join it again.
__device__ inline unsigned same_in_warp(unsigned value) { return __shfl_sync(kAllLanes, value, 0); }

__device__ inline unsigned warps_in_block() { return blockDim.x / kWarpLanes; }

__device__ inline std::size_t warp_in_grid() {
  return (std::size_t{blockIdx.x} * warps_in_block()) + warp_in_block();
}

/// The lanes for which this is true.
__device__ inline unsigned lanes_where(bool holds) {
  return __ballot_sync(kAllLanes, holds ? 1 : 0);
}

/// How many of `lanes` come before this one.
__device__ inline int rank_among(unsigned lanes) {
  return __popc(lanes & ((1U << lane_index()) - 1));
}

/// `bits` must have one.
__device__ inline int lowest_bit_index(unsigned bits) { return __ffs(static_cast<int>(bits)) - 1; }

/// Returns the total before.
__device__ inline std::uint64_t atomic_add(std::uint64_t& total, std::uint64_t amount) {
  return atomicAdd(reinterpret_cast<unsigned long long*>(&total), amount);
}

/// Adds to the total once for the whole warp, and gives every lane the total before.
__device__ inline std::uint64_t warp_reserve(std::uint64_t& total, std::uint64_t amount) {
  return __shfl_sync(kAllLanes, lane_index() == 0 ? atomic_add(total, amount) : 0, 0);
}

/// Bit i of lane j's result is bit j of lane i's word.
__device__ inline unsigned warp_transpose(unsigned word) {
  unsigned lower = 0x0000FFFF;
#pragma unroll
  for (int side = kWarpLanes / 2; side > 0; side /= 2, lower ^= lower << side) {
    const unsigned theirs = __shfl_xor_sync(kAllLanes, word, side);
    word = (lane_index() & side) == 0 ? (word & lower) | (theirs << side & ~lower)
                                      : (word & ~lower) | (theirs >> side & lower);
  }
  return word;
}

/// Combines every lane's value, and gives every lane the result.
template <class Value, class Combine>
__device__ Value warp_reduce(Value value, Combine combine) {
  for (int distance = kWarpLanes / 2; distance > 0; distance /= 2) {
    value = combine(value, __shfl_xor_sync(kAllLanes, value, distance));
  }
  return value;
}

}  // namespace nqueens::cuda
