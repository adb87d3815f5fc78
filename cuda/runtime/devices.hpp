#pragma once

#include <string>
#include <vector>

#include "nqueens/machine.hpp"

namespace nqueens::cuda {

/// The GPUs that the CUDA runtime shows this process. None is started or checked.
[[nodiscard]] GpuList visible_gpus();

/// Makes `device` the calling thread's current device. Throws `MachineError`.
[[nodiscard]] double free_gpu_bytes(int device);

/// The architectures that the kernels were compiled for.
[[nodiscard]] std::vector<std::string> built_architectures();

/// True in the tests' build, whose GPUs give right answers and meaningless times.
[[nodiscard]] inline bool is_emulated() {
  return built_architectures() == std::vector<std::string>{"emulated"};
}

}  // namespace nqueens::cuda
