#include "cuda/runtime/stream.hpp"

namespace nqueens::cuda {

Stream::Stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "create a stream");
  stream_.reset(stream);
}

void Stream::wait() {
  done_.record(handle());
  done_.wait();
  timeline_.collect();
}

// Nothing will read the results of work that is still running, so its failures are ignored.
void Stream::Destroy::operator()(cudaStream_t stream) const {
  static_cast<void>(cudaStreamSynchronize(stream));
  static_cast<void>(cudaStreamDestroy(stream));
}

}  // namespace nqueens::cuda
