// Builds and reads the look-up tables for a tile of members, in shared memory. Row v of a table has
// a 1 for each member that is *free* of v, meaning that it has none of v's bits in that table's
// field. With four members and a two-bit field:
//
//   member     a  b  c  d               a b c d                a b c d
//   field     01 10 11 00     plane 0   1 0 1 0       row 00   1 1 1 1
//                             plane 1   0 1 1 0       row 01   0 1 0 1
//                                                     row 10   1 0 0 1
//                                                     row 11   0 0 0 1
//
// The AND of a probe's row in each table has a 1 for each member that fits the probe.
// table_plan.cuh has the layout of the fields and rows.
#pragma once

#include <cuda_runtime.h>

#include <array>

#include "cuda/join/table_plan.cuh"
#include "cuda/join/views.cuh"
#include "cuda/runtime/warp.cuh"

namespace nqueens::cuda {

/// The members' keys, transposed: bit i of `planes[b][w]` is bit b of member 32w + i. The 33rd word
/// is padding, so that the same word of 32 consecutive planes is in 32 different banks.
using BitPlanes = std::array<std::array<unsigned, kWarpLanes + 1>, 64>;

/// Each lane fills one word of every row, for 32 members. Returns a 1 for each of those that
/// exists.
__device__ inline unsigned present_members(unsigned members) {
  const int own = static_cast<int>(members) - (lane_index() * kWarpLanes);
  return own >= kWarpLanes ? ~0U : (1U << std::max(own, 0)) - 1;
}

/// Writes the 32 rows from `first` on, which differ in the lowest five bits of one field. It makes
/// the first row from the higher bits, and then each of the five bits doubles the rows made.
__device__ inline void fill_rows(const TablePlan& plan, int first, const BitPlanes& planes,
                                 unsigned members) {
  constexpr int kRows = 1 << kMinTableBits;
  const int page = first >> plan.bits;
  const int table = page < plan.tables ? page : page - plan.tables;
  const auto* field_planes = &planes[static_cast<std::size_t>(table) * plan.bits];

  std::array<unsigned, kRows> rows;
  rows[0] = present_members(members);
  if (page != table) rows[0] &= ~planes[(plan.tables * plan.bits) + table][lane_index()];
  for (unsigned bits = first - (page << plan.bits); bits != 0; bits &= bits - 1) {
    rows[0] &= ~field_planes[lowest_bit_index(bits)][lane_index()];
  }
#pragma unroll
  for (int bit = 0; bit < kMinTableBits; ++bit) {
    const unsigned lacking = ~field_planes[bit][lane_index()];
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

/// The whole block calls this. It overwrites the probe queues with the bit planes.
__device__ inline void build_tables(const TablePlan& plan, const Key* members, unsigned count) {
  auto& planes = shared_at<BitPlanes>(0);
  for (unsigned first = warp_in_block() * kWarpLanes; first < count; first += blockDim.x) {
    const unsigned member = first + lane_index();
    const Key key = member < count ? plan.squeeze(members[member] & ~plan.squeezed) : 0;
    planes[lane_index()][first / kWarpLanes] = warp_transpose(static_cast<unsigned>(key));
    planes[kWarpLanes + lane_index()][first / kWarpLanes] =
        warp_transpose(static_cast<unsigned>(key >> 32));
  }
  __syncthreads();
  for (auto first = static_cast<int>(warp_in_block() * kWarpLanes); first < plan.rows();
       first += static_cast<int>(blockDim.x)) {
    fill_rows(plan, first, planes, count);
  }
  __syncthreads();
}

/// Each lane looks up its own probe, and reads each 128-byte row in eight 16-byte pieces. At step s
/// a lane reads piece (lane % 8) XOR s:
///
///   lane     0 1 2 3 4 5 6 7
///   step 0   0 1 2 3 4 5 6 7
///   step 1   1 0 3 2 5 4 7 6   and so on
///
/// A row spans the 32 banks exactly, so the eight lanes of a quarter warp never share a bank,
/// whichever rows they read. If this were inlined, the constants for every `kTables` would all be
/// kept in registers.
template <int kTables>
__device__ __attribute__((noinline)) unsigned count_free_in(int bits, Key squeezed_probe) {
  constexpr unsigned kPieces = kRowBytes / sizeof(uint4);
  const auto extra_bits = static_cast<unsigned>(squeezed_probe >> kTables * bits);
  std::array<unsigned, kTables> starts;
#pragma unroll
  for (unsigned table = 0; table < unsigned{kTables}; ++table, squeezed_probe >>= bits) {
    const unsigned page = table + ((extra_bits >> table & 1) * kTables);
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

/// Counts the members that share no bit with a probe, which must have none of their common bits.
template <int kTables = kMinTables>
__device__ unsigned count_free(const TablePlan& plan, Key squeezed_probe) {
  if constexpr (kTables < kMaxTables) {
    if (plan.tables > kTables) return count_free<kTables + 1>(plan, squeezed_probe);
  }
  return count_free_in<kTables>(plan.bits, squeezed_probe);
}

}  // namespace nqueens::cuda
