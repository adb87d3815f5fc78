// An owned stream on the current device. Every call is checked, and only `wait` waits.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <memory>
#include <type_traits>

#include "cuda/runtime/buffer.hpp"
#include "cuda/runtime/status.hpp"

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
    check(cudaMemcpyAsync(to.data(), from.data(), count * sizeof(Value), direction, stream_.get()),
          "copy between host and GPU");
  }

  template <class Value>
  void zero(Value* device_values, std::size_t count) {
    check(cudaMemsetAsync(device_values, 0, count * sizeof(Value), stream_.get()),
          "clear GPU memory");
  }

  template <class... Parameters>
  void launch(void (*kernel)(Parameters...), const Grid& grid,
              std::type_identity_t<Parameters>... arguments) {
    cudaLaunchConfig_t config{};
    config.gridDim = dim3(grid.blocks, grid.rows);
    config.blockDim = dim3(grid.block_threads);
    config.dynamicSmemBytes = grid.shared_bytes;
    config.stream = stream_.get();
    check(cudaLaunchKernelEx(&config, kernel, arguments...), "launch a kernel");
  }

  /// Sleeps, where `cudaStreamSynchronize` would spin, until all work so far is done.
  void wait();

 private:
  struct Destroy {
    void operator()(cudaStream_t stream) const;
    void operator()(cudaEvent_t event) const;
  };

  std::unique_ptr<std::remove_pointer_t<cudaStream_t>, Destroy> stream_;
  std::unique_ptr<std::remove_pointer_t<cudaEvent_t>, Destroy> done_;
};

}  // namespace nqueens::cuda
