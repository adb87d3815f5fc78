// The sample sizes and stopping rules of bucketing. The cost model uses them too.
#pragma once

#include <bit>
#include <cstdint>

namespace nqueens::cuda {

/// The keys that a bucket samples to choose its bit.
inline constexpr unsigned kBucketSamples = 512;
/// The keys sampled from a whole list, to tell how many of them a bit would rule out.
inline constexpr unsigned kListSamples = 2048;

/// A bucket of at most this many tiles is not split. Even lists are members and odd lists are
/// probes. Probes are bucketed only so that whole tiles of them can be skipped, which is not worth
/// the last rounds.
constexpr unsigned settled_tiles(unsigned list) { return list % 2 == 0 ? 1 : 4; }

/// Enough rounds for nearly every bucket to settle. An unsettled one is only slower to match.
constexpr int bucket_rounds(unsigned max_tiles) {
  return max_tiles <= 1 ? 0 : 3 + static_cast<int>(3 * std::bit_width(max_tiles) / 2);
}

}  // namespace nqueens::cuda
