// Estimates the backtrack kernel's work in a whole count. It runs the real kernel in the emulator,
// on an even sample of the prefixes that a count would send to the GPU.
#pragma once

#include "nqueens/board.hpp"
#include "tests/emulator/machine.hpp"

namespace gpu_model {

/// Totals, scaled up to the whole count. A *trip* is one pass of the search loop, and a *detour* is
/// one entry to its slow paths, which share out work.
struct BacktrackWork {
  double prefixes = 0;
  double warp_trips = 0;
  double warp_trips_error = 0;  ///< One standard error.
  double warp_detours = 0;
  double share_of_lanes_at_work = 0;
  int resident_warps = 0;
  double host_seconds = 0;  ///< One thread making every prefix, timed on this CPU.
};

[[nodiscard]] BacktrackWork sample_backtrack_work(const emulator::Profile& card,
                                                  const nqueens::Board& board, int sample_prefixes);

}  // namespace gpu_model
