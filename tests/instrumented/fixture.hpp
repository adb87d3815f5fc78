// The fixture and helpers for tests that write small instrumented kernels of their own.
#pragma once

#include <cuda_runtime.h>
#include <gtest/gtest.h>

#include "cuda/runtime/stream.hpp"
#include "cuda/runtime/warp.cuh"
#include "tests/emulated/fixture.hpp"

namespace emulator {

/// For tests that need kernels to report their accesses.
class Instrumented : public Emulated {
 protected:
  void SetUp() override {
#ifndef NQUEENS_INSTRUMENTED
    GTEST_SKIP() << "a build with sanitizers has no instrumented kernels";
#endif
    Emulated::SetUp();
  }
};

using Kernel = void (*)(unsigned* device_words);

inline constexpr nqueens::cuda::Grid kOneWarp{1, 32, 16384};
inline constexpr nqueens::cuda::Grid kTwoWarps{1, 64, 16384};
inline constexpr nqueens::cuda::Grid kTwoBlocks{2, 32, 16384};

/// Shared memory, as an array of `Value`.
template <class Value = unsigned>
Value& shared(unsigned index) {
  return nqueens::cuda::shared_at<Value>(index * unsigned{sizeof(Value)});
}

/// Makes the compiler load the value.
template <class Value>
void use(Value value) {
  asm volatile("" : : "m"(value));
}

/// Runs the kernel on a new machine, and returns what its device did.
inline Activity activity_of(Kernel kernel, const nqueens::cuda::Grid& grid, const Setup& setup) {
  reset(setup);
  const nqueens::cuda::DeviceBuffer<unsigned> words(1024);
  nqueens::cuda::Stream stream;
  stream.launch(kernel, grid, words.data());
  const bool failed = cudaStreamSynchronize(stream.handle()) != cudaSuccess;
  EXPECT_EQ(failed, !activity(0).violation.empty());
  return activity(0);
}

}  // namespace emulator
