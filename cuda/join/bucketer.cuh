// Launches the second stage of the join.
#pragma once

#include <cstddef>
#include <span>
#include <stop_token>

#include "cuda/join/views.cuh"
#include "cuda/runtime/buffer.hpp"
#include "cuda/runtime/stream.hpp"

namespace nqueens::cuda {

struct Bucket;
struct Split;
struct Shares;

class Bucketer {
 public:
  /// What it takes, at most, for a tile.
  static constexpr std::size_t kBytesPerTile = 320;

  /// `lists` are the host's copy of those in `keys`. The tiles are valid until the next call. A
  /// stop leaves them poorly bucketed.
  [[nodiscard]] const Tile* run(Stream& stream, const KeysView& keys,
                                std::span<const KeyList> lists, const std::stop_token& stop);

 private:
  GrowingBuffer<Bucket> buckets_;
  GrowingBuffer<Split> splits_;
  GrowingBuffer<Shares> list_shares_;
  GrowingBuffer<Tile> tiles_;
};

}  // namespace nqueens::cuda
