// Takes the place of the rest of this folder in a build without CUDA.
#include "cuda/colour/triple_counter.hpp"
#include "cuda/count/shape_counter.hpp"
#include "cuda/evolve/gpu_demes.hpp"
#include "cuda/join/join_counter.hpp"
#include "cuda/runtime/devices.hpp"
#include "cuda/runtime/meter.hpp"
#include "cuda/runtime/stage.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::cuda {

GpuList visible_gpus() {
  return {
      .gpus = {},
      .why_none =
          "this build has no CUDA; install the CUDA Toolkit and rebuild with -DNQUEENS_CUDA=ON"};
}

std::vector<std::string> built_architectures() { return {}; }

BusySeconds meter(const std::function<void()>& /*work*/) {
  throw MachineError(visible_gpus().why_none);
}

Stage::Stage(const char* /*name*/) {}
Stage::~Stage() = default;

std::unique_ptr<ShapeCounter> make_shape_counter(int /*device*/) {
  throw MachineError(visible_gpus().why_none);
}

std::unique_ptr<JoinCounter> make_join_counter(int /*device*/, const detail::RowSets& /*row_sets*/,
                                               detail::JoinLimits /*limits*/) {
  throw MachineError(visible_gpus().why_none);
}

std::unique_ptr<TripleCounter> make_triple_counter(int /*device*/) {
  throw MachineError(visible_gpus().why_none);
}

double gpu_bytes_needed(const detail::Layout& /*genome*/, double /*population*/,
                        double /*offspring*/, double /*demes*/) {
  throw MachineError(visible_gpus().why_none);
}

double free_gpu_bytes(int /*device*/) { throw MachineError(visible_gpus().why_none); }

std::unique_ptr<detail::Demes> make_gpu_demes(int /*device*/, const detail::Layout& /*layout*/,
                                              const std::vector<detail::Rules>& /*rules*/,
                                              FitnessMethod /*fitness*/) {
  throw MachineError(visible_gpus().why_none);
}

}  // namespace nqueens::cuda
