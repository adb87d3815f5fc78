// The backtrack kernel: counts the solutions of each shape in a list.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

#include "cuda/runtime/warp.cuh"
#include "host_device/shape.hpp"

namespace nqueens::cuda {

/// Small blocks pack shared memory closely, and a 32-row search still fits the default 48 KB.
inline constexpr unsigned kBacktrackBlockWarps = 2;
inline constexpr unsigned kBacktrackBlockThreads = kBacktrackBlockWarps * kWarpLanes;

/// The occupancy hint for `__launch_bounds__`: about as many blocks as shared memory holds. Without
/// it, the compiler aims for twice as many, and spills registers.
inline constexpr int kBacktrackBlocksPerMultiprocessor = 16;

/// The trips (see lane_search.cuh) that lanes make between checks for idle neighbours.
inline constexpr int kTripsPerRound = 16;

/// A lane finds fewer than 64 solutions a trip, so in this many trips a warp's 32-bit sum cannot
/// wrap.
inline constexpr std::uint32_t kMaxTripsPerLaunch = 1U << 21;

/// Frames that can change lanes in one round.
inline constexpr int kMaxOffers = 8;

struct BacktrackCursor {
  std::uint32_t claimed;  ///< May exceed the number of shapes.
  std::uint32_t finished;
};

/// All pointers are to device memory. Before a list's first launch, zero `solutions`, `cursor`
/// and `parked_shapes`; then launch the same grid until the cursor says that all are finished.
struct BacktrackJob {
  const Shape* shapes;
  std::uint64_t* solutions;  ///< For each shape.
  BacktrackCursor* cursor;
  std::uint32_t* parked_shapes;  ///< For each warp: 1 + the shape that it left unfinished, or 0.
  uint4* parked_frames;          ///< For each warp: a copy of its stacks.
  std::uint32_t shape_count;
  int stack_slots;  ///< For the tallest shape.
  unsigned width;   ///< Of the board.
};

/// The kernel, as compiled for one `Step`.
struct BacktrackKernel {
  /// Each warp stops after about `trips` trips, which bounds a launch whatever the shapes are.
  void (*entry)(BacktrackJob job, std::uint32_t trips);
  /// The depth of a lane's stack, and a warp's shared memory, for shapes of up to so many rows.
  int (*stack_slots)(int rows);
  unsigned (*warp_bytes)(int stack_slots);
};

[[nodiscard]] BacktrackKernel backtrack_kernel_for(Game game);

}  // namespace nqueens::cuda
