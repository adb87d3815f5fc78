// An owned stream on the current device. Every call is checked, and only `wait` waits.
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

struct Grid {
  unsigned blocks = 1;
  unsigned block_threads = 1;
  std::size_t shared_bytes = 0;
  unsigned rows = 1;  ///< Of `blocks` each. At most 65,535.
};

constexpr unsigned blocks_for(std::size_t items, std::size_t per_block) {
  return static_cast<unsigned>((items + per_block - 1) / per_block);
}

/// Declare it after the buffers that it uses: it finishes its work when it is destroyed.
class Stream {
 public:
  Stream();

  [[nodiscard]] cudaStream_t handle() const { return stream_.get(); }

  template <class Value, Memory kTo, Memory kFrom>
    requires(kTo != kFrom)
  void copy(Buffer<Value, kTo>& to, const Buffer<Value, kFrom>& from, std::size_t count) {
    const auto direction = kTo == Memory::device ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
    enqueue(Activity::transfer, [&] {
      check(cudaMemcpyAsync(to.data(), from.data(), count * sizeof(Value), direction, handle()),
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

  /// All work goes on the stream through this, so that a meter sees it.
  template <class Work>
  void enqueue(Activity activity, const Work& work) {
    timeline_.begin(activity, handle());
    work();
    timeline_.end(handle());
  }

  /// Sleeps, where `cudaStreamSynchronize` would spin, until all work so far is done.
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
