// How matching is divided into tasks. The cost model uses the same rules.
#pragma once

#include <cstdint>

#include "cuda/join/views.cuh"

namespace nqueens::cuda {

/// 24 warps: with 32, each thread would have too few registers.
inline constexpr unsigned kMatchBlockThreads = 768;

/// 32 MB of probes, which fit an H100's cache.
inline constexpr unsigned kProbeTilesPerTask = 4096;
/// The probes in a *chunk*, the piece of a tile that one warp filters.
inline constexpr unsigned kProbeChunkKeys = 256;

// A block's work is measured in look-ups. These convert filtered keys and task set-up to that unit.
inline constexpr unsigned kFilteredKeysPerLookUp = 32;
inline constexpr unsigned kWorkPerTask = 1024;

/// One task for each tile of members and each range of probes.
constexpr std::uint64_t tasks_of(const KeyList& members, const KeyList& probes) {
  return std::uint64_t{members.tiles()} *
         ((probes.tiles() + kProbeTilesPerTask - 1) / kProbeTilesPerTask);
}

}  // namespace nqueens::cuda
