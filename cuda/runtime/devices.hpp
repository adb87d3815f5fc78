// Lists the GPUs and describes the build, for host code that includes no CUDA headers.
#pragma once

#include <string>
#include <vector>

#include "nqueens/machine.hpp"

namespace nqueens::cuda {

/// The GPUs that the CUDA runtime reports to this process. This starts and checks none of them.
[[nodiscard]] GpuList visible_gpus();

/// The device's free memory. It also becomes the calling thread's current device. Throws
/// `MachineError`.
[[nodiscard]] double free_gpu_bytes(int device);

/// The architectures that the kernels were compiled for.
[[nodiscard]] std::vector<std::string> built_architectures();

/// True in the tests' emulator build, whose GPUs give right answers but meaningless times.
[[nodiscard]] inline bool is_emulated() {
  return built_architectures() == std::vector<std::string>{"emulated"};
}

}  // namespace nqueens::cuda
