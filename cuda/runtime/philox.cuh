// cuRAND's Philox, as the generator of a `Random`.
#pragma once

#include <cuda_runtime.h>
#include <curand_kernel.h>

#include <cstdint>

#include "host_device/random.hpp"

namespace nqueens::cuda {

struct CurandPhilox {
  __device__ static PhiloxBlock generate(PhiloxBlock counter, std::uint64_t seed) {
    const uint4 words =
        curand_Philox4x32_10({counter[0], counter[1], counter[2], counter[3]},
                             {static_cast<unsigned>(seed), static_cast<unsigned>(seed >> 32)});
    return {words.x, words.y, words.z, words.w};
  }
};

}  // namespace nqueens::cuda
