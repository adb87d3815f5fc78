#include "cuda/join/bucketer.cuh"

#include <algorithm>

#include "cuda/join/bucket_kernels.cuh"
#include "cuda/runtime/nvtx_range.hpp"

namespace nqueens::cuda {

// Every list has at least one tile, so a list's frequencies can be charged to a tile.
static_assert(sizeof(Bucket) + sizeof(BucketSplit) + sizeof(KeyTile) +
                  (kWarpLanes * sizeof(BitFrequencies)) <=
              Bucketer::kBytesPerTile);

const KeyTile* Bucketer::run(Stream& stream, const KeysView& keys, std::span<const KeyList> lists,
                             const std::stop_token& stop) {
  const NvtxRange nvtx_range("join: bucket");
  // With more tiles than this a round is slow, so the host waits for each and can notice a stop.
  constexpr unsigned kManyTiles = 1 << 16;
  buckets_.reserve(keys.tiles);
  splits_.reserve(keys.tiles);
  tiles_.reserve(keys.tiles);
  list_frequencies_.reserve(lists.size() * kWarpLanes);
  const BucketsView view{keys, buckets_.data(), splits_.data(), list_frequencies_.data()};
  const Grid warp_per_tile{blocks_for(keys.tiles, kBucketBlockThreads / kWarpLanes),
                           kBucketBlockThreads};
  const Grid thread_per_tile{blocks_for(keys.tiles, kBucketBlockThreads), kBucketBlockThreads};

  stream.launch(start_buckets_kernel, {static_cast<unsigned>(lists.size()), kBucketBlockThreads},
                view);
  const int rounds = bucket_rounds(std::ranges::max(lists, {}, &KeyList::tiles).tiles());
  for (int round = 0; round < rounds && !stop.stop_requested(); ++round) {
    stream.launch(choose_bits_kernel, warp_per_tile, view);
    stream.launch(move_keys_kernel, warp_per_tile, view);
    stream.launch(divide_buckets_kernel, thread_per_tile, view);
    if (keys.tiles > kManyTiles) stream.wait();
  }
  stream.launch(describe_tiles_kernel, warp_per_tile, view, tiles_.data());
  return tiles_.data();
}

}  // namespace nqueens::cuda
