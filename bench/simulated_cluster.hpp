// The real scheduler and batch sizes, with workers whose time is only pretended.
#pragma once

namespace bench {

struct ClusterUse {
  double seconds = 0;
  double busy = 0;        ///< The share of the workers' time.
  double rechecking = 0;  ///< The share of their batches.
};

/// GPUs whose speeds differ up to tenfold, on units whose costs are exponential. Each request for a
/// batch takes a millisecond.
[[nodiscard]] ClusterUse simulate_cluster(int workers);

}  // namespace bench
