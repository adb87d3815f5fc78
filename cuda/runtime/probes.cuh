// Marks in a kernel that the emulator counts for the cost model. On a card they are nothing.
#pragma once

#include <cuda_runtime.h>

namespace nqueens::cuda {

#ifdef __CUDACC__

/// One lane goes once round the hot loop, at work or idling.
__device__ inline void note_trip(bool /*working*/) {}

/// One lane takes a slow path out of the hot loop, along with its warp.
__device__ inline void note_detour() {}

__device__ inline void note_loop_trip() {}

/// One lane goes once through one of a kernel's several loops, at work or idling.
__device__ inline void note_step(int /*loop*/, bool /*working*/) {}

#else

using emulator::note_detour;
using emulator::note_loop_trip;
using emulator::note_step;
using emulator::note_trip;

#endif

/// For loops whose trips differ from lane to lane.
struct LoopProbe {
  __device__ static void note() { note_loop_trip(); }
};

}  // namespace nqueens::cuda
