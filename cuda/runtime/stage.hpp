#pragma once

namespace nqueens::cuda {

/// An NVTX range on the calling thread, for as long as this lives. Nsight shows it above the
/// kernels that were launched within it; with no profiler it does nothing.
class Stage {
 public:
  explicit Stage(const char* name);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage();  // NOLINT(performance-trivially-destructible): only in a build without CUDA.
};

}  // namespace nqueens::cuda
