// Reorders each list so that the keys of a tile have many bits in common. In each round, every
// bucket chooses a bit and moves the keys that have it, the *holders*, to the front. The whole
// tiles of holders become one bucket and the rest another, so a split leaves no tile partly empty
// and no tile in two buckets. With tiles of four keys, and H for a holder:
//
//   before   [H . H H] [. H . .] [H . H .]
//   after    [H H H H] [H H . .] [. . . .]
//            |-bucket| |------bucket-----|
//
// A round is three launches: `choose_bits_kernel`, `move_keys_kernel`, `divide_buckets_kernel`.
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
#include "nqueens/detail/join/split_cost.hpp"

namespace nqueens::cuda {

inline constexpr unsigned kBucketBlockThreads = 128;

/// A run of tiles that are split together. Each tile has its own copy of this record.
struct Bucket {
  Key untried_bits;  ///< The bits not yet split on. Zero once the bucket is *settled*, or final.
  unsigned first_tile;
  unsigned keys;
  unsigned list;       ///< An index into `KeysView::lists`.
  std::uint16_t copy;  ///< Which of the two copies in `KeysView::keys` has its keys now.
  std::uint16_t weight;

  [[nodiscard]] __device__ unsigned keys_in(unsigned tile, unsigned tile_keys) const {
    return std::min(tile_keys, keys - ((tile - first_tile) * tile_keys));
  }

  __device__ void settle_if_small(unsigned tile_keys) {
    if (keys <= settled_tiles(list) * tile_keys) untried_bits = 0;
  }
};

/// A bucket's split in the current round, stored at the index of its first tile.
struct BucketSplit {
  Key bit;              ///< As a mask. Zero if no bit is of use.
  std::uint64_t moved;  ///< Keys moved so far: holders in the low 32 bits, the others above.
};

/// One lane's share of a sample: the fractions of the keys that have bits `lane` and `lane` + 32.
struct BitFrequencies {
  std::array<float, 2> of_word;
};

struct BucketsView {
  KeysView keys;
  Bucket* buckets;
  BucketSplit* splits;
  BitFrequencies* list_frequencies;  ///< Of each whole list, by list and lane.
};

/// The whole warp calls this. It samples keys at even steps, in 32.32 fixed point.
__device__ inline BitFrequencies sample_frequencies(const Key* keys, unsigned size,
                                                    unsigned max_samples) {
  const unsigned samples = std::min(size, max_samples);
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

/// Makes one bucket of each list's plain keys and one of its tied keys, and samples the list's bit
/// frequencies. One block per list.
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
  view.list_frequencies[(blockIdx.x * kWarpLanes) + lane_index()] =
      sample_frequencies(view.keys.keys + view.keys.start_of(list.first_tile, 0),
                         list.plain_keys > 0 ? list.plain_keys : list.tied_keys, kListSamples);
}

/// Chooses each bucket's cheapest bit. One warp per tile, but only a bucket's first tile works.
static __global__ void __launch_bounds__(kBucketBlockThreads) choose_bits_kernel(BucketsView view) {
  const auto tile = static_cast<unsigned>(warp_in_grid());
  if (tile >= view.keys.tiles) return;
  const Bucket bucket = view.buckets[tile];
  if (bucket.untried_bits == 0 || bucket.first_tile != tile) return;

  const BitFrequencies own = sample_frequencies(
      view.keys.keys + view.keys.start_of(tile, bucket.copy), bucket.keys, kBucketSamples);
  const BitFrequencies other =
      view.list_frequencies[((bucket.list ^ 1) * kWarpLanes) + lane_index()];
  const float tiles = static_cast<float>(bucket.keys) / static_cast<float>(view.keys.tile_keys);
  // Pack the cost, in fixed point, above the 8-bit number of the bit, so that one minimum over the
  // warp finds both.
  constexpr unsigned kNone = ~0U;
  unsigned best = kNone;
#pragma unroll
  for (unsigned word = 0; word < 2; ++word) {
    const unsigned bit = (word * kWarpLanes) + lane_index();
    const float taken = std::floor(own.of_word[word] * tiles) / tiles;
    const float cost = detail::split_cost(taken, other.of_word[word]);
    if (taken > 0 && (bucket.untried_bits >> bit & 1) != 0) {
      best = std::min(best, static_cast<unsigned>(cost * 0x1p20F) << 8 | bit);
    }
  }
  best = warp_reduce(best, [](unsigned a, unsigned b) { return std::min(a, b); });
  if (lane_index() == 0) view.splits[tile] = {best == kNone ? 0 : Key{1} << (best & 0xFF), 0};
}

/// Moves each bucket's keys to its other copy: holders from the front, and the rest from the back.
/// One warp per tile.
static __global__ void __launch_bounds__(kBucketBlockThreads) move_keys_kernel(BucketsView view) {
  constexpr unsigned kKeysPerLane = 8;
  const auto tile = static_cast<unsigned>(warp_in_grid());
  if (tile >= view.keys.tiles) return;
  const Bucket bucket = view.buckets[tile];
  if (bucket.untried_bits == 0) return;
  BucketSplit& split = view.splits[bucket.first_tile];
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

/// Gives each tile the record of the new bucket that it is in. One thread per tile.
static __global__ void __launch_bounds__(kBucketBlockThreads)
    divide_buckets_kernel(BucketsView view) {
  const unsigned tile = (blockIdx.x * blockDim.x) + threadIdx.x;
  if (tile >= view.keys.tiles || view.buckets[tile].untried_bits == 0) return;
  Bucket& bucket = view.buckets[tile];
  const BucketSplit split = view.splits[bucket.first_tile];
  if (split.bit == 0) {
    bucket.untried_bits = 0;
    return;
  }
  bucket.untried_bits &= ~split.bit;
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

/// After the last round, writes each tile's `KeyTile` for the match kernel. One warp per tile.
static __global__ void __launch_bounds__(kBucketBlockThreads)
    describe_tiles_kernel(BucketsView view, KeyTile* tiles) {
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
