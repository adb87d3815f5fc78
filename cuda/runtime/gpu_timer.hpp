// Measures how long GPUs spend in kernels and in transfers. This header needs no CUDA headers.
#pragma once

#include <functional>

namespace nqueens::cuda {

/// Work that overlaps on one GPU counts once. With several GPUs, each figure is the largest of
/// theirs.
struct BusySeconds {
  double transfers = 0;
  double kernels = 0;  ///< Includes memsets, and Thrust's kernels.
};

/// Calls `work`, and times all GPU work that any thread starts and waits for meanwhile.
[[nodiscard]] BusySeconds time_gpu_work(const std::function<void()>& work);

}  // namespace nqueens::cuda
