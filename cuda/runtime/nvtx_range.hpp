// Labels phases of host code for the profiler.
#pragma once

namespace nqueens::cuda {

/// An NVTX range on the calling thread, from construction to destruction. Nsight shows it above the
/// kernels launched within it. Without a profiler it does nothing.
class NvtxRange {
 public:
  explicit NvtxRange(const char* name);
  NvtxRange(const NvtxRange&) = delete;
  NvtxRange& operator=(const NvtxRange&) = delete;
  ~NvtxRange();  // NOLINT(performance-trivially-destructible): only in a build without CUDA.
};

}  // namespace nqueens::cuda
