// Orders each list so that the keys of a tile have many bits in common. In each round, every bucket
// chooses a bit and moves its holders to the front. The whole tiles of holders become one bucket
// and the rest another, so a tile is always full, and always in one bucket.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>

#include "cuda/join/bucket_rules.cuh"
#include "cuda/join/views.cuh"
#include "cuda/runtime/warp.cuh"
#include "nqueens/detail/join/split.hpp"

namespace nqueens::cuda {

inline constexpr unsigned kBucketBlockThreads = 128;

/// Each tile has a copy of its bucket's.
struct Bucket {
  Key untried;  ///< None once it is settled.
  unsigned first_tile;
  unsigned keys;
  unsigned list;
  std::uint16_t copy;
  std::uint16_t weight;

  [[nodiscard]] __device__ unsigned keys_in(unsigned tile, unsigned tile_keys) const {
    return std::min(tile_keys, keys - ((tile - first_tile) * tile_keys));
  }

  __device__ void settle_if_small(unsigned tile_keys) {
    if (keys <= settled_tiles(list) * tile_keys) untried = 0;
  }
};

/// This round's, kept with the bucket's first tile.
struct Split {
  Key bit;              ///< None if no bit is of use.
  std::uint64_t moved;  ///< The holders so far, and above them the others.
};

/// For bits `lane` and `lane` + 32, the share of some keys that have it.
struct Shares {
  std::array<float, 2> of_word;
};

struct BucketsView {
  KeysView keys;
  Bucket* buckets;
  Split* splits;
  Shares* list_shares;  ///< By list and lane.
};

__device__ inline Shares sample_shares(const Key* keys, unsigned size, unsigned most_samples) {
  const unsigned samples = std::min(size, most_samples);
  const std::uint64_t step = (std::uint64_t{size} << 32) / samples;
  int low = 0;
  int high = 0;
  for (unsigned first = 0; first < samples; first += kWarpLanes) {
    const unsigned i = first + lane_index();
    const Key key = i < samples ? keys[i * step >> 32] : 0;
    low += __popc(warp_transpose(static_cast<unsigned>(key)));
    high += __popc(warp_transpose(static_cast<unsigned>(key >> 32)));
  }
  const auto all = static_cast<float>(samples);
  return {{static_cast<float>(low) / all, static_cast<float>(high) / all}};
}

/// A block for each list. Its plain keys are one bucket, and its tied keys another.
static __global__ void __launch_bounds__(kBucketBlockThreads)
    start_buckets_kernel(BucketsView view) {
  const KeyList list = view.keys.lists[blockIdx.x];
  const Key bits = list.key_bits;
  for (unsigned tile = list.first_tile + threadIdx.x; tile < list.end_tile; tile += blockDim.x) {
    Bucket bucket =
        tile < list.first_tied_tile
            ? Bucket{bits, list.first_tile, list.plain_keys, blockIdx.x, 0, detail::kPlainWeight}
            : Bucket{bits, list.first_tied_tile, list.tied_keys, blockIdx.x,
                     0,    detail::kTiedWeight};
    bucket.settle_if_small(view.keys.tile_keys);
    view.buckets[tile] = bucket;
  }
  if (warp_in_block() > 0) return;
  view.list_shares[(blockIdx.x * kWarpLanes) + lane_index()] =
      sample_shares(view.keys.keys + view.keys.start_of(list.first_tile, 0),
                    list.plain_keys > 0 ? list.plain_keys : list.tied_keys, kListSamples);
}

/// A warp for each tile.
static __global__ void __launch_bounds__(kBucketBlockThreads) choose_bits_kernel(BucketsView view) {
  const auto tile = static_cast<unsigned>(warp_in_grid());
  if (tile >= view.keys.tiles) return;
  const Bucket bucket = view.buckets[tile];
  if (bucket.untried == 0 || bucket.first_tile != tile) return;

  const Shares own = sample_shares(view.keys.keys + view.keys.start_of(tile, bucket.copy),
                                   bucket.keys, kBucketSamples);
  const Shares other = view.list_shares[((bucket.list ^ 1) * kWarpLanes) + lane_index()];
  const float tiles = static_cast<float>(bucket.keys) / static_cast<float>(view.keys.tile_keys);
  // The cost in fixed point above the bit's number, so that one reduction finds the best.
  constexpr unsigned kNone = ~0U;
  unsigned best = kNone;
#pragma unroll
  for (unsigned word = 0; word < 2; ++word) {
    const unsigned bit = (word * kWarpLanes) + lane_index();
    const float taken = std::floor(own.of_word[word] * tiles) / tiles;
    const float cost = detail::split_cost(taken, other.of_word[word]);
    if (taken > 0 && (bucket.untried >> bit & 1) != 0) {
      best = std::min(best, static_cast<unsigned>(cost * 0x1p20F) << 8 | bit);
    }
  }
  best = warp_reduce(best, [](unsigned a, unsigned b) { return std::min(a, b); });
  if (lane_index() == 0) view.splits[tile] = {best == kNone ? 0 : Key{1} << (best & 0xFF), 0};
}

/// A warp for each tile. Holders fill the bucket's other copy from the front, and the rest from the
/// back.
static __global__ void __launch_bounds__(kBucketBlockThreads) move_keys_kernel(BucketsView view) {
  constexpr unsigned kKeysPerLane = 8;
  const auto tile = static_cast<unsigned>(warp_in_grid());
  if (tile >= view.keys.tiles) return;
  const Bucket bucket = view.buckets[tile];
  if (bucket.untried == 0) return;
  Split& split = view.splits[bucket.first_tile];
  const Key bit = split.bit;
  if (bit == 0) return;

  const Key* from = view.keys.keys + view.keys.start_of(tile, bucket.copy);
  Key* to = view.keys.keys + view.keys.start_of(bucket.first_tile, bucket.copy ^ 1U);
  const unsigned size = bucket.keys_in(tile, view.keys.tile_keys);
  for (unsigned first = 0; first < size; first += kKeysPerLane * kWarpLanes) {
    std::array<Key, kKeysPerLane> keys;
    unsigned own_holders = 0;
#pragma unroll
    for (unsigned i = 0; i < kKeysPerLane; ++i) {
      const unsigned at = first + (i * kWarpLanes) + lane_index();
      keys[i] = at < size ? from[at] : 0;
      own_holders += (keys[i] & bit) != 0 ? 1 : 0;
    }
    const unsigned holders = warp_reduce(own_holders, std::plus<>());
    const unsigned others = std::min(size - first, kKeysPerLane * kWarpLanes) - holders;
    const std::uint64_t before = warp_reserve(split.moved, std::uint64_t{others} << 32 | holders);
    auto front = static_cast<unsigned>(before);
    unsigned back = bucket.keys - 1 - static_cast<unsigned>(before >> 32);
#pragma unroll
    for (unsigned i = 0; i < kKeysPerLane; ++i) {
      const bool holds = (keys[i] & bit) != 0;
      const unsigned holding = lanes_where(holds);
      const int rank = rank_among(holding);
      if (first + (i * kWarpLanes) + lane_index() < size) {
        to[holds ? front + rank : back - (lane_index() - rank)] = keys[i];
      }
      front += __popc(holding);
      back -= kWarpLanes - __popc(holding);
    }
  }
}

/// A thread for each tile.
static __global__ void __launch_bounds__(kBucketBlockThreads)
    divide_buckets_kernel(BucketsView view) {
  const unsigned tile = (blockIdx.x * blockDim.x) + threadIdx.x;
  if (tile >= view.keys.tiles || view.buckets[tile].untried == 0) return;
  Bucket& bucket = view.buckets[tile];
  const Split split = view.splits[bucket.first_tile];
  if (split.bit == 0) {
    bucket.untried = 0;
    return;
  }
  bucket.untried &= ~split.bit;
  bucket.copy ^= 1U;
  const auto holders = static_cast<unsigned>(split.moved);
  if (holders == bucket.keys) return;
  const unsigned whole_tiles = holders / view.keys.tile_keys;
  if (tile < bucket.first_tile + whole_tiles) {
    bucket.keys = whole_tiles * view.keys.tile_keys;
  } else {
    bucket.first_tile += whole_tiles;
    bucket.keys -= whole_tiles * view.keys.tile_keys;
  }
  bucket.settle_if_small(view.keys.tile_keys);
}

/// A warp for each tile.
static __global__ void __launch_bounds__(kBucketBlockThreads)
    describe_tiles_kernel(BucketsView view, Tile* tiles) {
  const auto tile = static_cast<unsigned>(warp_in_grid());
  if (tile >= view.keys.tiles) return;
  const Bucket bucket = view.buckets[tile];
  const unsigned start = view.keys.start_of(tile, bucket.copy);
  const unsigned size = bucket.keys_in(tile, view.keys.tile_keys);
  Key common = ~Key{0};
  for (unsigned i = lane_index(); i < size; i += kWarpLanes) common &= view.keys.keys[start + i];
  common = warp_reduce(common, std::bit_and<>());
  if (lane_index() == 0)
    tiles[tile] = {common, start, static_cast<std::uint16_t>(size), bucket.weight};
}

}  // namespace nqueens::cuda
