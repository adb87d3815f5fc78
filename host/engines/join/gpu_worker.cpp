#include "host/engines/join/gpu_worker.hpp"

#include <functional>

#include "host/engines/join/gpu_check.hpp"
#include "host/engines/join/gpu_join.hpp"
#include "host/engines/lazy_gpu_counter.hpp"
#include "host/system/gpus.hpp"

namespace nqueens::join {
namespace {

/// Long enough to hide the overhead of a batch's hundred launches, and short enough that workers
/// finish at about the same time.
constexpr double kBatchSeconds = 0.25;

}  // namespace

std::unique_ptr<Worker> gpu_worker(const GpuInfo& gpu, const std::shared_ptr<const Units>& units,
                                   detail::JoinLimits limits) {
  const CountBatch count_batch =
      lazy_gpu_counter<GpuJoin>(units, gpu.index, std::cref(units->row_sets()), limits);
  return timed_worker({label(gpu), Device::Kind::gpu}, count_batch, kBatchSeconds,
                      [device = gpu.index] { check_against_cpu(device); });
}

}  // namespace nqueens::join
