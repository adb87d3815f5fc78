// Marks in a kernel that the emulator counts for the cost model. On a card they are nothing.
#pragma once

#include <cuda_runtime.h>

namespace nqueens::cuda {

#ifdef __CUDACC__

/// One lane goes once round the hot loop, at work or idling.
__device__ inline void note_trip(bool /*working*/) {}

/// One lane takes a slow path out of the hot loop, along with its warp.
__device__ inline void note_detour() {}

#else

using emulator::note_detour;
using emulator::note_trip;

#endif

}  // namespace nqueens::cuda
