// Counts the pairs of a member and a probe that share no key bit. Each block takes one *task* after
// another: a tile of members, which it turns into tables, and a range of tiles of probes. Its warps
// then narrow the probes in three steps:
//
//   1. Skip each tile of probes whose common bits clash with the members' common bits.
//   2. Filter the other tiles key by key against the members' common bits, into a queue.
//   3. Look up the queued probes in the tables, 32 at a time.
//
// A block's shared memory, by byte:
//
//   0                        kBlockStateAt   kBytesBeforeTables
//   | a ProbeQueue per warp  | BlockState    | table rows ...
//   | (BitPlanes, while the tables are built)
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>

#include "cuda/join/match_rules.cuh"
#include "cuda/join/tables.cuh"
#include "cuda/runtime/probes.cuh"
#include "cuda/runtime/warp.cuh"

namespace nqueens::cuda {

struct MatchView {
  KeysView keys;
  const KeyTile* tiles;
  const std::uint64_t* first_tasks;  ///< Each join's first task, and then the number of tasks.
  std::uint64_t* next_task;
  std::uint64_t* pairs;  ///< The result of each join.
  std::uint64_t tasks;
};

/// Probes that wait for a look-up. Fewer than 32 are left over, and a step adds at most 32.
using ProbeQueue = std::array<Key, std::size_t{2} * kWarpLanes>;

struct BlockState {
  std::uint64_t task;
  unsigned join;  ///< The task's join. It is kept here because no register is free.
  unsigned work;  ///< Done in this launch, measured in look-ups.
};

inline constexpr unsigned kBlockStateAt = kMatchBlockThreads / kWarpLanes * sizeof(ProbeQueue);
static_assert(sizeof(BitPlanes) <= kBlockStateAt);
static_assert(kBlockStateAt + sizeof(BlockState) <= kBytesBeforeTables);

/// One warp's work on one task.
class Prober {
 public:
  __device__ Prober(const TablePlan& plan, const KeyTile& members)
      : plan_(plan), members_(members) {}

  /// Tiles are cut into chunks, which are dealt to the warps in turn. Each lane tests one chunk,
  /// and then the whole warp filters each chunk that may fit.
  __device__ void probe_tiles(const KeysView& keys, const KeyTile* tiles, unsigned begin,
                              unsigned end) {
    const unsigned warps = blockDim.x / kWarpLanes;
    constexpr unsigned kChunksPerTile = kMaxTileKeys / kProbeChunkKeys;
    for (unsigned first = (begin * kChunksPerTile) + warp_in_block(); first < end * kChunksPerTile;
         first += kWarpLanes * warps) {
      const unsigned chunk = first + (lane_index() * warps);
      const KeyTile tile = chunk < end * kChunksPerTile ? tiles[chunk / kChunksPerTile] : KeyTile{};
      const unsigned skipped = chunk % kChunksPerTile * kProbeChunkKeys;
      const bool may_fit = skipped < tile.keys && (tile.common & members_.common) == 0;
      const unsigned size = std::min(tile.keys - skipped, unsigned{kProbeChunkKeys});
      const unsigned weight = std::min(tile.weight, members_.weight);
      for (unsigned lanes = lanes_where(may_fit); lanes != 0; lanes &= lanes - 1) {
        const int lane = lowest_bit_index(lanes);
        const unsigned size_and_weight = __shfl_sync(kAllLanes, size << 2 | weight, lane);
        filter(keys.keys + __shfl_sync(kAllLanes, tile.start + skipped, lane), size_and_weight >> 2,
               size_and_weight & 3);
      }
    }
    look_up(queued_);
  }

  [[nodiscard]] __device__ unsigned pairs() const { return pairs_; }
  [[nodiscard]] __device__ unsigned work() const { return work_; }

 private:
  // A queue entry has the key in bits 0 to 59, and the pair's weight in bits 62 and 63. Bit 60
  // marks a lane that has run out of probes, and never passes the filter.
  static constexpr int kWeightShift = 62;
  static constexpr Key kNoProbe = Key{1} << detail::kMaxKeyBits;

  __device__ static ProbeQueue& queue() {
    return shared_at<ProbeQueue>(warp_in_block() * unsigned{sizeof(ProbeQueue)});
  }

  /// Queues the probes that have none of the members' common bits.
  __device__ void filter(const Key* probes, unsigned size, unsigned weight) {
    const Key unwanted = members_.common | kNoProbe;
    const Key weight_bits = Key{weight} << kWeightShift;
    const Key* own = probes + lane_index();
    int left = static_cast<int>(size) - lane_index();
    // Each key is loaded one step before it is needed, to hide the latency.
    Key next = left > 0 ? *own : kNoProbe;
    for (unsigned steps = (size + kWarpLanes - 1) / kWarpLanes; steps > 0; --steps) {
      const Key probe = next;
      own += kWarpLanes;
      left -= kWarpLanes;
      next = left > 0 ? *own : kNoProbe;
      const bool may_fit = (probe & unwanted) == 0;
      const unsigned lanes = lanes_where(may_fit);
      if (may_fit) queue()[queued_ + rank_among(lanes)] = probe | weight_bits;
      queued_ += __popc(lanes);
      if (queued_ >= kWarpLanes) look_up(kWarpLanes);
    }
    work_ += size / kFilteredKeysPerLookUp;
  }

  /// Takes the newest `count` probes off the queue, one per lane, and adds their pairs.
  __device__ void look_up(unsigned count) {
    __syncwarp();
    queued_ -= count;
    work_ += count;
    const bool working = threadIdx.x % kWarpLanes < count;
    note_trip(working);
    if (working) {
      const Key entry = queue()[queued_ + lane_index()];
      const Key probe = entry & ((Key{1} << kWeightShift) - 1);
      pairs_ +=
          static_cast<unsigned>(entry >> kWeightShift) * count_free(plan_, plan_.squeeze(probe));
    }
    __syncwarp();
  }

  TablePlan plan_;
  KeyTile members_;
  unsigned queued_ = 0;
  unsigned pairs_ = 0;
  unsigned work_ = 0;
};

static_assert(std::uint64_t{detail::kPlainWeight} * kProbeTilesPerTask * kProbeChunkKeys *
                      kMaxTileKeys <
                  std::uint64_t{1} << 32,
              "a warp has at most one chunk of each tile, and its sum must not wrap");

/// A block takes no new task once it has done `max_work`, which keeps a launch short. The host
/// launches again until `next_task` reaches the end.
static __global__ void __launch_bounds__(kMatchBlockThreads, 1)
    match_kernel(MatchView view, TableCapacity capacity, unsigned max_work) {
  auto& state = shared_at<BlockState>(kBlockStateAt);
  if (threadIdx.x == 0) state = {};
  while (true) {
    if (threadIdx.x == 0) {
      state.task = state.work < max_work ? atomic_add(*view.next_task, 1) : view.tasks;
      state.work += kWorkPerTask;
      while (state.task < view.tasks && view.first_tasks[state.join + 1] <= state.task)
        ++state.join;
    }
    __syncthreads();
    if (state.task >= view.tasks) return;

    // Consecutive tasks have the same range of probes, so blocks that run together find it in the
    // cache.
    const KeyList& members = view.keys.lists[std::size_t{2} * state.join];
    const KeyList& probes = (&members)[1];
    const auto task = static_cast<unsigned>(state.task - view.first_tasks[state.join]);
    const KeyTile tile = view.tiles[members.first_tile + (task % members.tiles())];
    const unsigned first_probe = probes.first_tile + (task / members.tiles() * kProbeTilesPerTask);

    const TablePlan plan(capacity, 64 - __clzll(static_cast<long long>(members.key_bits)),
                         tile.common, __popcll(tile.common));
    build_tables(plan, view.keys.keys + tile.start, tile.keys);
    Prober prober(plan, tile);
    prober.probe_tiles(view.keys, view.tiles, first_probe,
                       std::min(probes.end_tile, first_probe + kProbeTilesPerTask));
    const unsigned pairs = warp_reduce(prober.pairs(), std::plus<>());
    if (lane_index() == 0) {
      if (pairs != 0) atomic_add(view.pairs[state.join], pairs);
      atomicAdd(&state.work, prober.work());
    }
    __syncthreads();
  }
}

}  // namespace nqueens::cuda
