// An owned CUDA event, with every call checked.
#pragma once

#include <cuda_runtime.h>

#include <memory>
#include <type_traits>

#include "cuda/runtime/status.hpp"

namespace nqueens::cuda {

/// Belongs to the device that is current when it is created.
class Event {
 public:
  explicit Event(unsigned flags = cudaEventDefault) {
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, flags), "create an event");
    event_.reset(event);
  }

  void record(cudaStream_t stream) {
    check(cudaEventRecord(event_.get(), stream), "mark the GPU's progress");
  }

  void wait() { check(cudaEventSynchronize(event_.get()), "finish work on the GPU"); }

  /// Both events must have completed.
  [[nodiscard]] double seconds_since(const Event& earlier) const {
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, earlier.event_.get(), event_.get()), "time the GPU");
    return milliseconds / 1000.0;
  }

 private:
  struct Destroy {
    void operator()(cudaEvent_t event) const { static_cast<void>(cudaEventDestroy(event)); }
  };

  std::unique_ptr<std::remove_pointer_t<cudaEvent_t>, Destroy> event_;
};

}  // namespace nqueens::cuda
