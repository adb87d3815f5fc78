// The part of the GPU timer (gpu_timer.hpp) that lives in each `Stream`.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>
#include <memory>
#include <vector>

#include "cuda/runtime/event.hpp"

namespace nqueens::cuda {

enum class Activity : std::uint8_t { transfer, kernel };

class BusyLog;

/// Records events around one stream's copies and kernels. Outside `time_gpu_work` it does nothing.
class Timeline {
 public:
  void begin(Activity activity, cudaStream_t stream);
  void end(cudaStream_t stream);

  /// Moves the recorded times to the log. The stream must have finished all its work.
  void collect();

 private:
  struct TimedActivity {
    std::shared_ptr<BusyLog> log;
    Activity activity;
    Event begin;
    Event end;
  };

  std::vector<TimedActivity> pending_;
  bool is_open_ = false;  ///< Between `begin` and `end`.
};

}  // namespace nqueens::cuda
