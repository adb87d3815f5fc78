// Replaces the rest of cuda/ in a build without CUDA. It reports no GPUs, and anything that needs
// one throws `MachineError`.
#include "cuda/backtrack/shape_counter.hpp"
#include "cuda/colour/search_counter.hpp"
#include "cuda/genetic/gpu_populations.hpp"
#include "cuda/genetic/gpu_scorer.hpp"
#include "cuda/runtime/devices.hpp"
#include "cuda/runtime/gpu_timer.hpp"
#include "cuda/runtime/nvtx_range.hpp"
#include "cuda/smc/gpu_populations.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::cuda {

GpuList visible_gpus() {
  return {
      .gpus = {},
      .why_none =
          "this build has no CUDA; install the CUDA Toolkit and rebuild with -DNQUEENS_CUDA=ON"};
}

std::vector<std::string> built_architectures() { return {}; }

BusySeconds time_gpu_work(const std::function<void()>& /*work*/) {
  throw MachineError(visible_gpus().why_none);
}

NvtxRange::NvtxRange(const char* /*name*/) {}
NvtxRange::~NvtxRange() = default;

std::unique_ptr<ShapeCounter> make_shape_counter(int /*device*/, Game /*game*/) {
  throw MachineError(visible_gpus().why_none);
}

std::unique_ptr<SearchCounter> make_search_counter(int /*device*/) {
  throw MachineError(visible_gpus().why_none);
}

double gpu_bytes_needed(const genetic::Layout& /*genome*/, double /*population*/,
                        double /*offspring*/, double /*islands*/) {
  throw MachineError(visible_gpus().why_none);
}

double free_gpu_bytes(int /*device*/) { throw MachineError(visible_gpus().why_none); }

std::unique_ptr<genetic::Populations> make_gpu_populations(
    int /*device*/, const genetic::Layout& /*layout*/, const std::vector<genetic::Rules>& /*rules*/,
    FitnessMethod /*fitness*/) {
  throw MachineError(visible_gpus().why_none);
}

std::unique_ptr<genetic::Scorer> make_gpu_scorer(int /*device*/, const genetic::Layout& /*layout*/,
                                                 std::size_t /*boards*/) {
  throw MachineError(visible_gpus().why_none);
}

std::unique_ptr<SmcPopulations> make_smc_populations(int /*device*/, const smc::Guide& /*guide*/) {
  throw MachineError(visible_gpus().why_none);
}

}  // namespace nqueens::cuda
