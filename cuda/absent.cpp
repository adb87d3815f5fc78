// Takes the place of the rest of this folder in a build without CUDA.
#include "cuda/count/shape_counter.hpp"
#include "cuda/runtime/devices.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::cuda {

GpuList visible_gpus() {
  return {
      .gpus = {},
      .why_none =
          "this build has no CUDA; install the CUDA Toolkit and rebuild with -DNQUEENS_CUDA=ON"};
}

std::vector<std::string> built_architectures() { return {}; }

std::unique_ptr<ShapeCounter> make_shape_counter(int /*device*/) {
  throw MachineError(visible_gpus().why_none);
}

}  // namespace nqueens::cuda
