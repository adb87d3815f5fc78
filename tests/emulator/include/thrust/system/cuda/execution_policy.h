// Shadows Thrust's header of this name. The real algorithms run on Thrust's serial system, with the
// caller's allocator. They run after the work already on the stream, and may touch device memory.
#pragma once

#include <cuda_runtime.h>
#include <thrust/system/cpp/execution_policy.h>
#include <thrust/system_error.h>

#include <cstddef>
#include <memory>

namespace thrust::cuda {

template <class Allocator>
class EmulatedPolicy {
 public:
  explicit EmulatedPolicy(Allocator& allocator) : allocator_(&allocator) {}

  [[nodiscard]] auto on(cudaStream_t stream) const {
    std::shared_ptr<void> device_access = emulator::borrow_device_memory(stream);
    if (!device_access) {
      throw thrust::system_error(1, thrust::generic_category(), "the device has failed");
    }
    return thrust::cpp::par(DeviceAllocator{allocator_, device_access});
  }

 private:
  /// The policy owns its allocator, so device memory stays accessible while the policy lives.
  struct DeviceAllocator {
    using value_type = char;

    [[nodiscard]] char* allocate(std::ptrdiff_t bytes) const { return allocator->allocate(bytes); }
    void deallocate(char* memory, std::size_t bytes) const { allocator->deallocate(memory, bytes); }

    Allocator* allocator;
    std::shared_ptr<void> device_access;
  };

  Allocator* allocator_;
};

template <class Allocator>
EmulatedPolicy<Allocator> par_nosync(Allocator& allocator) {
  return EmulatedPolicy<Allocator>(allocator);
}

}  // namespace thrust::cuda
