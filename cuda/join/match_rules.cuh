// How matching is cut up. The cost model follows the same rules.
#pragma once

#include <cstdint>

#include "cuda/join/views.cuh"

namespace nqueens::cuda {

/// 24 warps: with 32, each thread would have too few registers.
inline constexpr unsigned kMatchBlockThreads = 768;

/// Tiles of probes in a task: 32 MB, which an H100's cache holds.
inline constexpr unsigned kRangeTiles = 4096;
/// Probes that a warp sifts at a stretch.
inline constexpr unsigned kRunKeys = 256;

// Work is measured in look-ups.
inline constexpr unsigned kSiftsPerLookUp = 32;
inline constexpr unsigned kWorkPerTask = 1024;

constexpr std::uint64_t tasks_of(const KeyList& members, const KeyList& probes) {
  return std::uint64_t{members.tiles()} * ((probes.tiles() + kRangeTiles - 1) / kRangeTiles);
}

}  // namespace nqueens::cuda
