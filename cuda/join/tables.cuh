// A tile of members as tables in shared memory. A row has a bit for each member, and says which of
// them some bits of a probe leave free.
#pragma once

#include <cuda_runtime.h>

#include <array>

#include "cuda/join/table_plan.cuh"
#include "cuda/join/views.cuh"
#include "cuda/runtime/warp.cuh"

namespace nqueens::cuda {

/// For each key bit, the members that have it. The spare word puts a column in all the banks.
using Holders = std::array<std::array<unsigned, kWarpLanes + 1>, 64>;

/// Of the members that `lane` answers for in every row, those that exist.
__device__ inline unsigned present_members(unsigned members) {
  const int own = static_cast<int>(members) - (lane_index() * kWarpLanes);
  return own >= kWarpLanes ? ~0U : (1U << std::max(own, 0)) - 1;
}

/// Writes the 32 rows from `first` on, which differ in the lowest five bits of one table.
__device__ inline void fill_rows(const TablePlan& plan, int first, const Holders& holders,
                                 unsigned members) {
  constexpr int kRows = 1 << kMinTableBits;
  const int page = first >> plan.bits;
  const int table = page < plan.tables ? page : page - plan.tables;
  const auto* own_bits = &holders[static_cast<std::size_t>(table) * plan.bits];

  std::array<unsigned, kRows> rows;
  rows[0] = present_members(members);
  if (page != table) rows[0] &= ~holders[(plan.tables * plan.bits) + table][lane_index()];
  for (unsigned bits = first - (page << plan.bits); bits != 0; bits &= bits - 1) {
    rows[0] &= ~own_bits[lowest_bit_index(bits)][lane_index()];
  }
#pragma unroll
  for (int bit = 0; bit < kMinTableBits; ++bit) {
    const unsigned lacking = ~own_bits[bit][lane_index()];
#pragma unroll
    for (int row = 0; row < kRows / 2; ++row) {
      if (row < 1 << bit) rows[(1 << bit) + row] = rows[row] & lacking;
    }
  }
#pragma unroll
  for (int row = 0; row < kRows; ++row) {
    shared_at<unsigned>(kBytesBeforeTables + ((first + row) * kRowBytes) + (4 * lane_index())) =
        rows[row];
  }
}

/// The whole block calls this. It overwrites the start of shared memory.
__device__ inline void build_tables(const TablePlan& plan, const Key* members, unsigned count) {
  auto& holders = shared_at<Holders>(0);
  for (unsigned first = warp_in_block() * kWarpLanes; first < count; first += blockDim.x) {
    const unsigned member = first + lane_index();
    const Key key = member < count ? plan.squeeze(members[member] & ~plan.squeezed) : 0;
    holders[lane_index()][first / kWarpLanes] = warp_transpose(static_cast<unsigned>(key));
    holders[kWarpLanes + lane_index()][first / kWarpLanes] =
        warp_transpose(static_cast<unsigned>(key >> 32));
  }
  __syncthreads();
  for (auto first = static_cast<int>(warp_in_block() * kWarpLanes); first < plan.rows();
       first += static_cast<int>(blockDim.x)) {
    fill_rows(plan, first, holders, count);
  }
  __syncthreads();
}

/// A lane reads its own rows in eight pieces. Neighbouring lanes start at different ones, so that
/// whatever the rows, no two of a quarter warp are ever in the same bank. Inlined, the
/// constants of every size would all be kept in registers.
template <int kTables>
__device__ __attribute__((noinline)) unsigned count_free_in(int bits, Key squeezed_probe) {
  constexpr unsigned kPieces = kRowBytes / sizeof(uint4);
  const auto last_bits = static_cast<unsigned>(squeezed_probe >> kTables * bits);
  std::array<unsigned, kTables> starts;
#pragma unroll
  for (unsigned table = 0; table < unsigned{kTables}; ++table, squeezed_probe >>= bits) {
    const unsigned page = table + ((last_bits >> table & 1) * kTables);
    const unsigned row =
        (page << bits) + (static_cast<unsigned>(squeezed_probe) & ((1U << bits) - 1));
    starts[table] = (row * kRowBytes) + (threadIdx.x % kPieces * unsigned{sizeof(uint4)});
  }
  unsigned free_members = 0;
#pragma unroll 1
  for (unsigned piece = 0; piece < kRowBytes; piece += sizeof(uint4)) {
    uint4 free{~0U, ~0U, ~0U, ~0U};
    const auto narrow = [&](int begin, int end) {
#pragma unroll
      for (int table = begin; table < end; ++table) {
        const uint4 row = shared_at<uint4>(kBytesBeforeTables + (starts[table] ^ piece));
        free = {free.x & row.x, free.y & row.y, free.z & row.z, free.w & row.w};
      }
    };
    // The test keeps the compiler from loading more rows at once than there are registers for.
    constexpr int kAtOnce = kTables <= 7 ? kTables : (kTables + 1) / 2;
    narrow(0, kAtOnce);
    if ((free.x | free.y | free.z | free.w) != 0) narrow(kAtOnce, kTables);
    free_members += __popc(free.x) + __popc(free.y) + __popc(free.z) + __popc(free.w);
  }
  return free_members;
}

/// The members that share no bit with a probe, which must lack their common bits.
template <int kTables = kMinTables>
__device__ unsigned count_free(const TablePlan& plan, Key squeezed_probe) {
  if constexpr (kTables < kMaxTables) {
    if (plan.tables > kTables) return count_free<kTables + 1>(plan, squeezed_probe);
  }
  return count_free_in<kTables>(plan.bits, squeezed_probe);
}

}  // namespace nqueens::cuda
