// Divides a node's cores and GPUs among the ranks that run on it.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sched.h>

#include <algorithm>
#include <iterator>
#include <sstream>
#include <utility>

#include "cuda/runtime/devices.hpp"
#include "host/apps/mpi/ranks.hpp"
#include "host/engines/count_options.hpp"
#include "host/engines/table.hpp"
#include "host/system/cpu.hpp"
#include "host/system/gpus.hpp"

namespace nqueens::mpi {
namespace {

int first_allowed_core() {
  cpu_set_t allowed{};
  if (sched_getaffinity(0, sizeof(allowed), &allowed) != 0) return 0;
  int core = 0;
  while (core < CPU_SETSIZE && !CPU_ISSET(core, &allowed)) ++core;
  return core;
}

int share_of_cores(Communicator& communicator) {
  const auto [cores, own] = communicator.gather_on_node(std::to_string(first_allowed_core()));
  return std::max(1, usable_cores() / static_cast<int>(std::ranges::count(cores, cores[own])));
}

/// Slurm may number each task's cards from 0, so only their UUIDs tell whether two are the same.
std::vector<int> share_of_gpus(Communicator& communicator, const std::vector<int>& named) {
  const std::vector<GpuInfo> visible = cuda::visible_gpus().gpus;
  std::vector<int> devices = named;
  if (named.empty()) std::ranges::transform(visible, std::back_inserter(devices), &GpuInfo::index);
  std::vector<std::string> uuids;
  for (const int device : devices) {
    // Planning reports a device that is missing or broken.
    const bool has_uuid = std::cmp_less(device, visible.size()) && !visible[device].uuid.empty();
    uuids.push_back(has_uuid ? visible[device].uuid : std::to_string(device));
  }
  const auto [texts, own] = communicator.gather_on_node(fmt::to_string(fmt::join(uuids, " ")));
  if (texts.size() == 1) return named;
  std::vector<std::vector<std::string>> seen;
  for (const std::string& text : texts) {
    std::istringstream words(text);
    seen.emplace_back(std::istream_iterator<std::string>(words),
                      std::istream_iterator<std::string>());
  }
  std::vector<int> share;
  for (const std::size_t place : share_of_cards(seen, own)) share.push_back(devices[place]);
  return share;
}

}  // namespace

CountOptions with_rank_resources(Communicator& communicator, const Board& board,
                                 CountOptions options) {
  Resources& resources = options.resources;
  if (!resources.threads) resources.threads = share_of_cores(communicator);
  if (resources.backend != Backend::cpu &&
      can_run_on_gpus(options.engine, as_counted(board, options))) {
    resources.devices = share_of_gpus(communicator, resources.devices);
  }
  return options;
}

}  // namespace nqueens::mpi
