// Divides a node's cores, GPUs and memory among the ranks that run on it.
#include <algorithm>
#include <cstdint>

#include "cuda/runtime/devices.hpp"
#include "host/apps/mpi/ranks.hpp"
#include "host/engines/table.hpp"
#include "host/system/cpu.hpp"
#include "host/system/gpus.hpp"
#include "host/system/memory.hpp"

namespace nqueens::mpi {

CountOptions with_rank_resources(const Communicator& communicator, const Board& board,
                                 CountOptions options) {
  const Communicator::NodeSharing node_sharing = communicator.node_sharing();
  Resources& resources = options.resources;
  if (!resources.threads)
    resources.threads = std::max(1, usable_cores() / node_sharing.on_same_cores);
  const bool may_use_gpus =
      resources.backend != Backend::cpu && can_run_on_gpus(options.engine, board);
  if (may_use_gpus && node_sharing.ranks > 1) {
    if (resources.devices.empty()) {
      for (const GpuInfo& gpu : cuda::visible_gpus().gpus) resources.devices.push_back(gpu.index);
    }
    resources.devices = share_of_devices(resources.devices, node_sharing.index_on_same_gpus,
                                         node_sharing.on_same_gpus);
  }
  if (!options.memory && resources.devices.empty() && node_sharing.ranks > 1) {
    options.memory =
        static_cast<std::uint64_t>(std::min(available_memory(), 0x1p60) / 2 / node_sharing.ranks);
  }
  return options;
}

}  // namespace nqueens::mpi
