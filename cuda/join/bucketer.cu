#include "cuda/join/bucketer.cuh"

#include <algorithm>

#include "cuda/join/bucket_kernels.cuh"
#include "cuda/runtime/nvtx_range.hpp"

namespace nqueens::cuda {

// A list has at least one tile.
static_assert(sizeof(Bucket) + sizeof(Split) + sizeof(Tile) + (kWarpLanes * sizeof(Shares)) <=
              Bucketer::kBytesPerTile);

const Tile* Bucketer::run(Stream& stream, const KeysView& keys, std::span<const KeyList> lists,
                          const std::stop_token& stop) {
  const NvtxRange nvtx_range("join: bucket");
  // A round over this many takes long enough to be worth waiting for, so that a stop is heard.
  constexpr unsigned kManyTiles = 1 << 16;
  buckets_.reserve(keys.tiles);
  splits_.reserve(keys.tiles);
  tiles_.reserve(keys.tiles);
  list_shares_.reserve(lists.size() * kWarpLanes);
  const BucketsView view{keys, buckets_.data(), splits_.data(), list_shares_.data()};
  const Grid warp_each{blocks_for(keys.tiles, kBucketBlockThreads / kWarpLanes),
                       kBucketBlockThreads};
  const Grid thread_each{blocks_for(keys.tiles, kBucketBlockThreads), kBucketBlockThreads};

  stream.launch(start_buckets_kernel, {static_cast<unsigned>(lists.size()), kBucketBlockThreads},
                view);
  const int rounds = bucket_rounds(std::ranges::max(lists, {}, &KeyList::tiles).tiles());
  for (int round = 0; round < rounds && !stop.stop_requested(); ++round) {
    stream.launch(choose_bits_kernel, warp_each, view);
    stream.launch(move_keys_kernel, warp_each, view);
    stream.launch(divide_buckets_kernel, thread_each, view);
    if (keys.tiles > kManyTiles) stream.wait();
  }
  stream.launch(describe_tiles_kernel, warp_each, view, tiles_.data());
  return tiles_.data();
}

}  // namespace nqueens::cuda
