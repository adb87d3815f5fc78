// Counts the pairs. A block takes one task after another: a tile of members, which it turns into
// tables, and a range of tiles of probes. Its warps pass over the tiles that clash with the members
// as a whole, sift the keys of the others, and look up the survivors 32 at a time.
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
  const Tile* tiles;
  const std::uint64_t* first_tasks;  ///< Of each join, and then the number of tasks.
  std::uint64_t* next_task;
  std::uint64_t* pairs;  ///< Of each join.
  std::uint64_t tasks;
};

using ProbeQueue = std::array<Key, std::size_t{2} * kWarpLanes>;

struct BlockState {
  std::uint64_t task;
  unsigned join;  ///< The task's. Here it takes no register, and there is none to spare.
  unsigned work;  ///< In this launch, in look-ups or their like.
};

inline constexpr unsigned kBlockStateAt = kMatchBlockThreads / kWarpLanes * sizeof(ProbeQueue);
static_assert(sizeof(Holders) <= kBlockStateAt);
static_assert(kBlockStateAt + sizeof(BlockState) <= kBytesBeforeTables);

/// One warp's work on one task.
class Prober {
 public:
  __device__ Prober(const TablePlan& plan, const Tile& members) : plan_(plan), members_(members) {}

  /// Tiles are cut into runs, which are dealt out to the warps in turn.
  __device__ void probe_tiles(const KeysView& keys, const Tile* tiles, unsigned begin,
                              unsigned end) {
    const unsigned warps = blockDim.x / kWarpLanes;
    constexpr unsigned kRuns = kMaxTileKeys / kRunKeys;
    for (unsigned first = (begin * kRuns) + warp_in_block(); first < end * kRuns;
         first += kWarpLanes * warps) {
      const unsigned run = first + (lane_index() * warps);
      const Tile tile = run < end * kRuns ? tiles[run / kRuns] : Tile{};
      const unsigned skipped = run % kRuns * kRunKeys;
      const bool may_fit = skipped < tile.keys && (tile.common & members_.common) == 0;
      const unsigned size = std::min(tile.keys - skipped, unsigned{kRunKeys});
      const unsigned weight = std::min(tile.weight, members_.weight);
      for (unsigned lanes = lanes_where(may_fit); lanes != 0; lanes &= lanes - 1) {
        const int lane = lowest_bit_index(lanes);
        const unsigned size_and_weight = __shfl_sync(kAllLanes, size << 2 | weight, lane);
        sift(keys.keys + __shfl_sync(kAllLanes, tile.start + skipped, lane), size_and_weight >> 2,
             size_and_weight & 3);
      }
    }
    look_up(queued_);
  }

  [[nodiscard]] __device__ unsigned pairs() const { return pairs_; }
  [[nodiscard]] __device__ unsigned work() const { return work_; }

 private:
  static constexpr int kWeightShift = 62;
  static constexpr Key kNoProbe = Key{1} << detail::kMaxKeyBits;

  __device__ static ProbeQueue& queue() {
    return shared_at<ProbeQueue>(warp_in_block() * unsigned{sizeof(ProbeQueue)});
  }

  __device__ void sift(const Key* probes, unsigned size, unsigned weight) {
    const Key unwanted = members_.common | kNoProbe;
    const Key weight_bits = Key{weight} << kWeightShift;
    const Key* own = probes + lane_index();
    int left = static_cast<int>(size) - lane_index();
    // Each key is asked for a step before it is needed.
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
    work_ += size / kSiftsPerLookUp;
  }

  /// Takes so many of the newest probes off the queue.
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
  Tile members_;
  unsigned queued_ = 0;
  unsigned pairs_ = 0;
  unsigned work_ = 0;
};

static_assert(std::uint64_t{detail::kPlainWeight} * kRangeTiles * kRunKeys * kMaxTileKeys <
                  std::uint64_t{1} << 32,
              "a warp has at most a run of each tile, and its sum must not wrap");

/// A block takes no new task once it has done `most_work`, so the
/// host launches again until `next_task` reaches the end.
static __global__ void __launch_bounds__(kMatchBlockThreads, 1)
    match_kernel(MatchView view, TableRoom room, unsigned most_work) {
  auto& state = shared_at<BlockState>(kBlockStateAt);
  if (threadIdx.x == 0) state = {};
  while (true) {
    if (threadIdx.x == 0) {
      state.task = state.work < most_work ? atomic_add(*view.next_task, 1) : view.tasks;
      state.work += kWorkPerTask;
      while (state.task < view.tasks && view.first_tasks[state.join + 1] <= state.task)
        ++state.join;
    }
    __syncthreads();
    if (state.task >= view.tasks) return;

    // Blocks at work together share a range, which so stays in the cache.
    const KeyList& members = view.keys.lists[std::size_t{2} * state.join];
    const KeyList& probes = (&members)[1];
    const auto task = static_cast<unsigned>(state.task - view.first_tasks[state.join]);
    const Tile tile = view.tiles[members.first_tile + (task % members.tiles())];
    const unsigned first_probe = probes.first_tile + (task / members.tiles() * kRangeTiles);

    const TablePlan plan(room, 64 - __clzll(static_cast<long long>(members.key_bits)), tile.common,
                         __popcll(tile.common));
    build_tables(plan, view.keys.keys + tile.start, tile.keys);
    Prober prober(plan, tile);
    prober.probe_tiles(view.keys, view.tiles, first_probe,
                       std::min(probes.end_tile, first_probe + kRangeTiles));
    const unsigned pairs = warp_reduce(prober.pairs(), std::plus<>());
    if (lane_index() == 0) {
      if (pairs != 0) atomic_add(view.pairs[state.join], pairs);
      atomicAdd(&state.work, prober.work());
    }
    __syncthreads();
  }
}

}  // namespace nqueens::cuda
