#include "cuda/runtime/stream.hpp"

namespace nqueens::cuda {

Stream::Stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "create a stream");
  stream_.reset(stream);
  cudaEvent_t done = nullptr;
  check(cudaEventCreateWithFlags(&done, cudaEventBlockingSync | cudaEventDisableTiming),
        "create an event");
  done_.reset(done);
}

void Stream::wait() {
  check(cudaEventRecord(done_.get(), stream_.get()), "wait for the GPU");
  check(cudaEventSynchronize(done_.get()), "finish work on the GPU");
}

// Nothing reads the results of work that is still under way here, so its failures do not matter.
void Stream::Destroy::operator()(cudaStream_t stream) const {
  static_cast<void>(cudaStreamSynchronize(stream));
  static_cast<void>(cudaStreamDestroy(stream));
}

void Stream::Destroy::operator()(cudaEvent_t event) const {
  static_cast<void>(cudaEventDestroy(event));
}

}  // namespace nqueens::cuda
