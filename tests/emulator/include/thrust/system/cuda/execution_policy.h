// Shadows Thrust's header of this name. The real algorithms run on Thrust's serial system, with the
// caller's allocator, after the work already on the stream and as the device.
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
    std::shared_ptr<void> turn = emulator::act_as_device(stream);
    if (!turn) throw thrust::system_error(1, thrust::generic_category(), "the device has failed");
    return thrust::cpp::par(AsDevice{allocator_, turn});
  }

 private:
  /// The policy owns its allocator, and so keeps the turn for as long as it lives.
  struct AsDevice {
    using value_type = char;

    [[nodiscard]] char* allocate(std::ptrdiff_t bytes) const { return allocator->allocate(bytes); }
    void deallocate(char* memory, std::size_t bytes) const { allocator->deallocate(memory, bytes); }

    Allocator* allocator;
    std::shared_ptr<void> turn;
  };

  Allocator* allocator_;
};

template <class Allocator>
EmulatedPolicy<Allocator> par_nosync(Allocator& allocator) {
  return EmulatedPolicy<Allocator>(allocator);
}

}  // namespace thrust::cuda
