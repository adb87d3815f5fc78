// Runs one block of a kernel. Each CUDA thread is a fibre, and between warp operations and barriers
// the fibres run one at a time, in a random order.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <functional>
#include <stdexcept>

#include "tests/emulator/random.hpp"

namespace emulator {

class Tracer;

/// A kernel broke one of CUDA's rules. On a card, that might go wrong only sometimes.
class Violation : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// `blockIdx`, `blockDim` and `gridDim` must be set. `tracer` may be null. Throws `Violation`.
void run_block(const std::function<void()>& run_thread, std::size_t shared_bytes, Random& random,
               Tracer* tracer);

}  // namespace emulator
