// How far lists are bucketed. The cost model follows the same rules.
#pragma once

#include <bit>
#include <cstdint>

namespace nqueens::cuda {

/// Keys that a bucket looks at to choose its bit.
inline constexpr unsigned kBucketSamples = 512;
/// Those that stand for the other list.
inline constexpr unsigned kListSamples = 2048;

/// A bucket of no more tiles is left alone. Probes are bucketed only so that whole tiles of them
/// can be passed over, which is not worth the last rounds.
constexpr unsigned settled_tiles(unsigned list) { return list % 2 == 0 ? 1 : 4; }

/// Enough for nearly every bucket to settle. One that has not only costs more to match.
constexpr int bucket_rounds(unsigned most_tiles) {
  return most_tiles <= 1 ? 0 : 3 + static_cast<int>(3 * std::bit_width(most_tiles) / 2);
}

}  // namespace nqueens::cuda
