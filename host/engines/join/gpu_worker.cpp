#include "host/engines/join/gpu_worker.hpp"

#include <functional>

#include "host/engines/join/gpu_check.hpp"
#include "host/engines/join/gpu_join.hpp"
#include "host/engines/lazy_gpu_counter.hpp"

namespace nqueens::join {

std::unique_ptr<Worker> gpu_worker(const GpuInfo& gpu, const std::shared_ptr<const Units>& units,
                                   detail::JoinLimits limits) {
  const CountBatch count_batch =
      lazy_gpu_counter<GpuJoin>(units, gpu.index, std::cref(units->row_sets()), limits);
  return timed_worker(device_of(gpu), count_batch, kGpuBatchSeconds,
                      [device = gpu.index] { check_against_cpu(device); });
}

}  // namespace nqueens::join
