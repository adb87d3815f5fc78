#include "host/engines/join/gpu_worker.hpp"

#include <utility>

#include "host/engines/join/gpu_check.hpp"
#include "host/engines/join/gpu_join.hpp"
#include "host/system/gpus.hpp"

namespace nqueens::join {
namespace {

/// Long enough to hide the overhead of a batch's hundred launches, and short enough that workers
/// finish at about the same time.
constexpr double kBatchSeconds = 0.25;

}  // namespace

std::unique_ptr<Worker> gpu_worker(const GpuInfo& gpu, std::shared_ptr<const Units> units,
                                   detail::JoinLimits limits) {
  // The device is first touched on the worker's own thread.
  const auto count_batch = [gpu, units = std::move(units), limits,
                            joiner = std::shared_ptr<GpuJoin>()](
                               UnitRange batch, const std::stop_token& stop) mutable {
    if (!joiner) joiner = std::make_shared<GpuJoin>(gpu.index, units->row_sets(), limits);
    return joiner->count(*units, batch, stop);
  };
  return timed_worker({label(gpu), Device::Kind::gpu}, count_batch, kBatchSeconds,
                      [device = gpu.index] { check_against_cpu(device); });
}

}  // namespace nqueens::join
