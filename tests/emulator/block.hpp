// Runs one block of a kernel: a fibre for each CUDA thread, in a random order between the points
// where they meet.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <functional>
#include <stdexcept>

#include "tests/emulator/random.hpp"

namespace emulator {

class Tracer;

/// A kernel did what a card would punish, if only sometimes.
class Violation : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// `blockIdx`, `blockDim` and `gridDim` must be set. `tracer` may be null. Throws `Violation`.
void run_block(const std::function<void()>& run_thread, std::size_t shared_bytes,
               Random& random, Tracer* tracer);

}  // namespace emulator
