#pragma once

namespace nqueens::cuda {

/// An NVTX range on the calling thread, for as long as this lives. Nsight shows it above the
/// kernels that were launched within it; with no profiler it does nothing.
class NvtxRange {
 public:
  explicit NvtxRange(const char* name);
  NvtxRange(const NvtxRange&) = delete;
  NvtxRange& operator=(const NvtxRange&) = delete;
  ~NvtxRange();  // NOLINT(performance-trivially-destructible): only in a build without CUDA.
};

}  // namespace nqueens::cuda
