// How long GPUs spend in kernels and in transfers. No CUDA type shows here.
#pragma once

#include <functional>

namespace nqueens::cuda {

/// Work that overlaps on one card counts once. With several cards, these are the busiest one's.
struct BusySeconds {
  double transfers = 0;
  double kernels = 0;  ///< With Thrust's, and the clearing of memory.
};

/// Of all that this process starts and waits for during the call.
[[nodiscard]] BusySeconds time_gpu_work(const std::function<void()>& work);

}  // namespace nqueens::cuda
