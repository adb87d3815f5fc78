// Estimates how much work a whole count gives the kernel, by running the real kernel in the
// emulator on an even sample of the prefixes that the product would send it.
#pragma once

namespace gpu_model {

/// Scaled up to the whole count.
struct Workload {
  double prefixes = 0;
  double warp_trips = 0;
  double warp_trips_error = 0;  ///< One standard error.
  double warp_detours = 0;
  double share_of_lanes_at_work = 0;
  int resident_warps = 0;
  double host_seconds = 0;  ///< One thread making every prefix, timed on this CPU.
};

[[nodiscard]] Workload sample_workload(int board_size, int sample_prefixes);

}  // namespace gpu_model
