// The colour kernel's arguments, and the shared memory that it needs.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "cuda/colour/search_rows.cuh"
#include "cuda/colour/warp_stack.cuh"
#include "nqueens/detail/colour/triples.hpp"

namespace nqueens::cuda::colour {

/// The results of one launch.
struct LaunchTotals {
  // Each warp adds its 64-bit sum as two halves, so that neither total can wrap.
  std::uint64_t solutions_low;
  std::uint64_t solutions_high;
  /// The number of leaves counted, minus the sum of the tables' entries. Anything but 0 means that
  /// an entry has passed `kMaxTableEntry`, or that the card has lost or invented a leaf.
  std::uint64_t imbalance;
};

/// A `TripleBatch` in device memory, and where the results go.
struct LaunchBuffers {
  const Mask* sums;
  const Mask* differences;
  const detail::PrefixList* lists;
  const detail::Triple* triples;  ///< One for each block.
  LaunchTotals* totals;
};

// The data that a block's warps share. Shared memory is laid out as:
//
//     table | BlockHeader | warp 0's stacks | warp 1's stacks | ...
struct BlockHeader {
  std::array<SearchRows, 2> searches;  ///< Indexed by `LeafAction`.
  detail::TriplePlan plan;
  unsigned warps_with_leaves;
};

constexpr unsigned table_bytes(std::uint32_t entries) {
  return std::max<unsigned>(entries * sizeof(std::uint32_t), sizeof(uint4));
}

constexpr unsigned block_bytes(std::uint32_t entries, unsigned warps) {
  return table_bytes(entries) + unsigned{sizeof(BlockHeader)} + (warps * kWarpStackBytes);
}

// The board is a separate argument, so that the emulator does not mistake its masks for pointers.
// NOLINTBEGIN(readability-avoid-const-params-in-decls): a grid constant must be const.
__global__ void colour_kernel(const __grid_constant__ LaunchBuffers buffers,
                              const __grid_constant__ detail::ColourBoard board);
// NOLINTEND(readability-avoid-const-params-in-decls)

}  // namespace nqueens::cuda::colour
