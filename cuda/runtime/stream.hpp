// An owned CUDA stream on the current device. Every call is checked, and only `wait` blocks.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <memory>
#include <type_traits>

#include "cuda/runtime/buffer.hpp"
#include "cuda/runtime/event.hpp"
#include "cuda/runtime/status.hpp"
#include "cuda/runtime/timeline.hpp"

namespace nqueens::cuda {

/// A kernel's launch configuration.
struct Grid {
  unsigned blocks = 1;
  unsigned block_threads = 1;
  std::size_t shared_bytes = 0;
  unsigned rows = 1;  ///< The grid's y dimension, at most 65,535. `blocks` is its x.
};

constexpr unsigned blocks_for(std::size_t items, std::size_t per_block) {
  return static_cast<unsigned>((items + per_block - 1) / per_block);
}

/// Declare a stream after the buffers that it uses. Its destructor waits for queued work, which
/// must happen before they are freed.
class Stream {
 public:
  Stream();

  [[nodiscard]] cudaStream_t handle() const { return stream_.get(); }

  /// `offset` is where the copy starts in the buffer on the device.
  template <class Value, Memory kTo, Memory kFrom>
    requires(kTo != kFrom)
  void copy(Buffer<Value, kTo>& to, const Buffer<Value, kFrom>& from, std::size_t count,
            std::size_t offset = 0) {
    constexpr bool kUploads = kTo == Memory::device;
    enqueue(Activity::transfer, [&] {
      check(cudaMemcpyAsync(to.data() + (kUploads ? offset : 0),
                            from.data() + (kUploads ? 0 : offset), count * sizeof(Value),
                            kUploads ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost, handle()),
            "copy between host and GPU");
    });
  }

  template <class Value>
  void zero(Value* device_values, std::size_t count) {
    enqueue(Activity::kernel, [&] {
      check(cudaMemsetAsync(device_values, 0, count * sizeof(Value), handle()), "clear GPU memory");
    });
  }

  template <class... Parameters>
  void launch(void (*kernel)(Parameters...), const Grid& grid,
              std::type_identity_t<Parameters>... arguments) {
    cudaLaunchConfig_t config{};
    config.gridDim = dim3(grid.blocks, grid.rows);
    config.blockDim = dim3(grid.block_threads);
    config.dynamicSmemBytes = grid.shared_bytes;
    config.stream = stream_.get();
    enqueue(Activity::kernel,
            [&] { check(cudaLaunchKernelEx(&config, kernel, arguments...), "launch a kernel"); });
  }

  /// All work must be queued through this, so that `time_gpu_work` can time it.
  template <class Work>
  void enqueue(Activity activity, const Work& work) {
    timeline_.begin(activity, handle());
    work();
    timeline_.end(handle());
  }

  /// Sleeps until all queued work is done. `cudaStreamSynchronize` would spin instead.
  void wait();

 private:
  struct Destroy {
    void operator()(cudaStream_t stream) const;
  };

  std::unique_ptr<std::remove_pointer_t<cudaStream_t>, Destroy> stream_;
  Event done_{cudaEventBlockingSync | cudaEventDisableTiming};
  Timeline timeline_;
};

}  // namespace nqueens::cuda
