#include "host/count/join/gpu_worker.hpp"

#include <fmt/format.h>

#include <utility>

#include "host/count/join/gpu_join.hpp"
#include "host/machine/gpus.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::join {
namespace {

/// Long enough to hide a batch's hundred launches, and short enough to share out the last ones.
constexpr double kBatchSeconds = 0.25;

}  // namespace

std::unique_ptr<Worker> gpu_worker(const GpuInfo& gpu, std::shared_ptr<const Units> units,
                                   detail::JoinLimits limits) {
  // The device is first touched on the worker's own thread.
  const auto count_batch = [gpu, units = std::move(units), limits,
                            joiner = std::shared_ptr<GpuJoin>()](
                               Stretch batch, const std::stop_token& stop) mutable {
    try {
      if (!joiner) joiner = std::make_shared<GpuJoin>(gpu.index, units->row_sets(), limits);
      return joiner->count(*units, batch, stop);
    } catch (const MachineError& error) {
      throw MachineError(fmt::format("{} failed: {}", label(gpu), error.what()));
    }
  };
  return timed_worker(count_batch, kBatchSeconds);
}

}  // namespace nqueens::join
