// Launches the second stage of the join, which buckets the keys into tiles.
#pragma once

#include <cstddef>
#include <span>
#include <stop_token>

#include "cuda/join/views.cuh"
#include "cuda/runtime/buffer.hpp"
#include "cuda/runtime/stream.hpp"

namespace nqueens::cuda {

struct Bucket;
struct BucketSplit;
struct BitFrequencies;

class Bucketer {
 public:
  /// An upper bound on the device memory that this class takes per tile.
  static constexpr std::size_t kBytesPerTile = 320;

  /// Returns the tiles, in device memory and valid until the next call. `lists` is the host's copy
  /// of `keys.lists`. After a stop the tiles are valid but poorly bucketed.
  [[nodiscard]] const KeyTile* run(Stream& stream, const KeysView& keys,
                                   std::span<const KeyList> lists, const std::stop_token& stop);

 private:
  GrowingBuffer<Bucket> buckets_;
  GrowingBuffer<BucketSplit> splits_;
  GrowingBuffer<BitFrequencies> list_frequencies_;
  GrowingBuffer<KeyTile> tiles_;
};

}  // namespace nqueens::cuda
