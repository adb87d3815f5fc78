#include "cuda/join/matcher.cuh"

#include <algorithm>

#include "cuda/join/match_kernel.cuh"
#include "cuda/runtime/nvtx_range.hpp"
#include "cuda/runtime/status.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::cuda {
namespace {

/// A block's look-ups in one launch, in multiples of the square of the tile size. With full tiles
/// that is about 0.1 s on an H100, and 0.4 s on a T4.
constexpr unsigned kTileSquaresPerLaunch = 32;

}  // namespace

Matcher::Matcher(std::size_t max_joins)
    : shared_bytes_(device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin)),
      multiprocessors_(device_attribute(cudaDevAttrMultiProcessorCount)),
      first_tasks_(max_joins + 1),
      progress_(max_joins + 1) {
  if (shared_bytes_ < kMinSharedBytes) {
    throw MachineError("it has too little shared memory for the join engine; use backtrack");
  }
  check(cudaFuncSetAttribute(match_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                             static_cast<int>(shared_bytes_)),
        "give a kernel its shared memory");
}

std::vector<std::uint64_t> Matcher::run(Stream& stream, const KeysView& keys,
                                        std::span<const KeyList> lists, const KeyTile* tiles,
                                        const std::stop_token& stop) {
  const NvtxRange nvtx_range("join: match");
  std::vector<std::uint64_t> first_tasks{0};
  for (std::size_t i = 0; i < lists.size(); i += 2) {
    first_tasks.push_back(first_tasks.back() + tasks_of(lists[i], lists[i + 1]));
  }
  first_tasks_.upload(stream, first_tasks);
  stream.zero(progress_.data(), first_tasks.size());

  const MatchView view{keys,
                       tiles,
                       first_tasks_.data(),
                       progress_.data() + (lists.size() / 2),
                       progress_.data(),
                       first_tasks.back()};
  const Grid grid{static_cast<unsigned>(std::min<std::uint64_t>(multiprocessors_, view.tasks)),
                  std::min(kMatchBlockThreads, blocks_for(keys.tile_keys, kWarpLanes) * kWarpLanes),
                  shared_bytes_};
  std::vector<std::uint64_t> progress{0};
  do {
    const std::uint64_t before = progress.back();
    stream.launch(match_kernel, grid, view, TableCapacity(shared_bytes_),
                  kTileSquaresPerLaunch * keys.tile_keys * keys.tile_keys);
    progress = progress_.download(stream, first_tasks.size());
    if (progress.back() <= before) throw MachineError("a launch did none of its work");
  } while (progress.back() < view.tasks && !stop.stop_requested());
  progress.pop_back();
  return progress;
}

}  // namespace nqueens::cuda
