// A discrete-event simulation of a large cluster: the real scheduler and batch sizer, with workers
// whose times are drawn at random.
#pragma once

namespace bench {

struct ClusterUse {
  double seconds = 0;
  double busy = 0;        ///< The fraction of the workers' time spent on batches.
  double rechecking = 0;  ///< The fraction of the batches that are rechecks.
};

/// Simulates GPUs whose speeds differ up to tenfold, on units with exponentially distributed costs.
/// Each request for a batch takes a millisecond.
[[nodiscard]] ClusterUse simulate_cluster(int workers);

}  // namespace bench
