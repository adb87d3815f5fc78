// Lets Thrust work on one of our streams without allocating on every call.
#pragma once

#include <cuda_runtime.h>
#include <thrust/system/cuda/execution_policy.h>
#include <thrust/system_error.h>

#include <algorithm>
#include <cstddef>
#include <list>
#include <string>

#include "cuda/runtime/buffer.hpp"
#include "cuda/runtime/stream.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::cuda {

/// A caching allocator for Thrust's temporary memory. Use it with one stream only: stream order
/// makes it safe to reuse a block while the work that last used it is still queued.
class Scratch {
 public:
  using value_type = char;

  char* allocate(std::ptrdiff_t bytes) {
    const auto size = std::max<std::size_t>(1, static_cast<std::size_t>(bytes));
    auto block = std::ranges::find_if(
        blocks_, [size](const Block& each) { return !each.in_use && each.memory.size() >= size; });
    if (block == blocks_.end()) block = blocks_.insert(block, {DeviceBuffer<char>(size), false});
    block->in_use = true;
    return block->memory.data();
  }

  void deallocate(const char* memory, std::size_t /*bytes*/) {
    for (Block& block : blocks_) block.in_use = block.in_use && block.memory.data() != memory;
  }

 private:
  struct Block {
    DeviceBuffer<char> memory;
    bool in_use;
  };

  std::list<Block> blocks_;
};

/// Calls `algorithms` with a Thrust execution policy for the stream. This may return before the GPU
/// has finished.
template <class Algorithms>
void with_thrust(Stream& stream, Scratch& scratch, Algorithms algorithms) {
  try {
    stream.enqueue(Activity::kernel,
                   [&] { algorithms(thrust::cuda::par_nosync(scratch).on(stream.handle())); });
  } catch (const thrust::system_error& error) {
    throw MachineError(std::string("cannot finish work on the GPU: ") + error.what());
  }
}

}  // namespace nqueens::cuda
