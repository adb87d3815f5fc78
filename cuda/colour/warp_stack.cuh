// The nodes that wait at one stage of a warp's search, in shared memory. Lanes push and pop
// together, and a vote gives each its slot, so any lane can take any lane's child.
#pragma once

#include <cuda_runtime.h>

#include "cuda/colour/node.cuh"
#include "cuda/colour/steps.hpp"
#include "cuda/runtime/warp.cuh"

namespace nqueens::cuda::colour {

/// A stack is a plane of word pairs, or two. So lanes with adjacent slots share no bank.
inline constexpr unsigned kSlotBytes = sizeof(uint2);

/// The slots of a node for each lane.
inline constexpr unsigned kLayerBytes = kWarpLanes * kSlotBytes;

/// A stack is filled until its last layer is in use. The busiest have a layer more, so that their
/// stages can run for longer in turn.
constexpr unsigned plane_bytes(int rows) { return (rows <= 3 ? 3 : 2) * kLayerBytes; }

/// Where a stack's first plane begins in its warp's memory. The planes are in this order:
///
///     rows left   2     3     4     5     6     7     4 and 5   6     7
///     words       0,1   0,1   0,1   0,1   0,1   0,1   2     2   2,3   2,3
constexpr unsigned first_plane(int rows) {
  unsigned bytes = 0;
  for (int below = 2; below < rows; ++below) bytes += plane_bytes(below);
  return bytes;
}

constexpr unsigned second_plane(int rows) {
  const unsigned shared_plane = first_plane(kStackedRows + 1);
  return rows <= 5 ? shared_plane + (rows % 2 * unsigned{sizeof(Mask)})
                   : shared_plane + ((rows - 5) * plane_bytes(rows));
}

inline constexpr unsigned kWarpStackBytes = second_plane(kStackedRows + 1);

template <int kRows>
class WarpStack {
 public:
  /// `base` is where the warp's memory begins.
  __device__ explicit WarpStack(unsigned base) : base_(base), top_(base) {}

  [[nodiscard]] __device__ bool can_serve_all() const { return top_ >= base_ + kLayerBytes; }
  [[nodiscard]] __device__ bool is_full() const {
    return top_ >= base_ + kPlaneBytes - kLayerBytes;
  }

  /// The stack must not be full.
  __device__ void push_if(bool wanted, const Node<kRows>& node) {
    const unsigned lanes = lanes_where(wanted);
    const unsigned slot = slot_among(lanes);
    if (wanted) store(slot, node);
    top_ += __popc(lanes) * kSlotBytes;
  }

  /// The stack must be able to serve all.
  __device__ void pop_if(bool wanted, Node<kRows>& node) {
    const unsigned lanes = lanes_where(wanted);
    top_ -= __popc(lanes) * kSlotBytes;
    const unsigned slot = slot_among(lanes);
    if (wanted) node = load(slot);
  }

  /// Slides a layer of nodes that have no square under the last few. Popping then needs no test for
  /// an empty stack. The stack must not be full.
  __device__ void add_floor() {
    __syncwarp();
    const unsigned first = base_ + (lane_index() * kSlotBytes);
#pragma unroll
    for (unsigned above = kPlaneBytes - kLayerBytes; above > 0; above -= kLayerBytes) {
      const unsigned slot = first + above - kLayerBytes;
      if (slot < top_) store(slot + kLayerBytes, load(slot));
    }
    store(first, {});
    top_ += kLayerBytes;
  }

  /// Once the real nodes are gone.
  __device__ void restore_floor() { top_ = base_ + kLayerBytes; }

 private:
  static constexpr unsigned kFirst = first_plane(kRows);
  static constexpr unsigned kSecond = second_plane(kRows);
  static constexpr unsigned kPlaneBytes = plane_bytes(kRows);
  static constexpr int kWords = Node<kRows>::kWords;

  /// Above the top, by this lane's rank. The product is `lanes << (32 - lane)`, which keeps the
  /// lanes before this one. A shift or an AND would use the integer pipe, which is busier.
  [[nodiscard]] __device__ unsigned slot_among(unsigned lanes) const {
    return top_ + (__popc(lanes * (2 * __brev(1U << lane_index()))) * kSlotBytes);
  }

  __device__ static void store(unsigned slot, const Node<kRows>& node) {
    shared_at<uint2>(slot + kFirst) = {node.words[0], node.words[1]};
    if constexpr (kWords == 3) shared_at<Mask>(slot + kSecond) = node.words[2];
    if constexpr (kWords == 4) {
      shared_at<uint2>(slot + kSecond) = {node.words[2], node.words[3]};
    }
  }

  __device__ static Node<kRows> load(unsigned slot) {
    const uint2 first = shared_at<uint2>(slot + kFirst);
    if constexpr (kWords == 2) {
      return {{first.x, first.y}};
    } else if constexpr (kWords == 3) {
      return {{first.x, first.y, shared_at<Mask>(slot + kSecond)}};
    } else {
      const uint2 second = shared_at<uint2>(slot + kSecond);
      return {{first.x, first.y, second.x, second.y}};
    }
  }

  unsigned base_;
  unsigned
      top_;  ///< In bytes, and without the plane's offset, so that the stacks share their limits.
};

}  // namespace nqueens::cuda::colour
