// Each warp claims populations from a counter, and runs them one at a time.
#include "cuda/smc/gpu_populations.hpp"

#include <algorithm>
#include <cstddef>

#include "cuda/runtime/nvtx_range.hpp"
#include "cuda/runtime/philox.cuh"
#include "cuda/runtime/probes.cuh"
#include "cuda/runtime/status.hpp"
#include "cuda/runtime/transfer.hpp"
#include "cuda/smc/warp_team.cuh"

namespace nqueens::cuda {

// If this were local, GCC would warn of mixed visibility in `Stream::launch`.
struct SmcLaunch {  // NOLINT(misc-use-internal-linkage)
  std::uint64_t seed;
  std::uint64_t first;
  std::uint64_t count;
  std::uint64_t* claimed;  ///< It starts at 0.
  smc::Weight* weights;
  std::uint8_t* boards;  ///< For each warp, if its board is too large for shared memory.
};

namespace {

constexpr unsigned kWarpsPerBlock = 4;
constexpr unsigned kBlocksPerMultiprocessor = 4;
/// A board's lines and path stay in shared memory up to this size.
constexpr std::size_t kMaxSharedBoardBytes = 8192;

/// The bytes of a warp's path, and then of its lines.
constexpr std::size_t board_bytes(const smc::Guide& guide) {
  return ((2 * std::size_t{1} * guide.steps) + guide.lines() + 31) / 32 * 32;
}

constexpr std::size_t shared_bytes_per_warp(const smc::Guide& guide) {
  return sizeof(smc::Workspace) +
         (board_bytes(guide) <= kMaxSharedBoardBytes ? board_bytes(guide) : 0);
}

__global__ void __launch_bounds__(kWarpsPerBlock* kWarpLanes, kBlocksPerMultiprocessor)
    smc_kernel(const __grid_constant__ smc::Guide guide, SmcLaunch launch) {
  note_launch_bound(kWarpsPerBlock * kWarpLanes);
  auto& space = shared_at<smc::Workspace>(warp_in_block() *
                                          static_cast<unsigned>(shared_bytes_per_warp(guide)));
  std::uint8_t* board = board_bytes(guide) <= kMaxSharedBoardBytes
                            ? reinterpret_cast<std::uint8_t*>(&space + 1)
                            : launch.boards + (warp_in_grid() * board_bytes(guide));
  while (true) {
    const unsigned own =
        same_in_warp(lane_index() == 0 ? static_cast<unsigned>(atomic_add(*launch.claimed, 1)) : 0);
    if (own >= launch.count) return;
    const smc::NoWatcher watcher;
    const smc::Weight weight =
        smc::Population<WarpTeam, CurandPhilox>(
            guide, space, board + (2 * std::ptrdiff_t{guide.steps}),
            reinterpret_cast<std::uint16_t*>(board), launch.seed, launch.first + own)
            .run(watcher);
    if (lane_index() == 0) launch.weights[own] = weight;
  }
}

class StreamPopulations final : public SmcPopulations {
 public:
  explicit StreamPopulations(const smc::Guide& guide) : guide_(guide) {
    const auto steps = static_cast<std::size_t>(guide.steps);
    const auto stages = static_cast<std::size_t>(guide.stage_count);
    guide_.row_of_step = upload(stream_, rows_, {guide.row_of_step, steps});
    guide_.weights = upload(stream_, weights_, {guide.weights, steps * guide.stride});
    if (stages == 0) return;
    guide_.stages = upload(stream_, stages_, {guide.stages, stages});
    guide_.prices = upload(stream_, prices_, {guide.prices, stages * guide.lines()});
  }

  [[nodiscard]] std::uint64_t at_once() const override {
    return std::uint64_t{max_blocks_} * kWarpsPerBlock;
  }

  std::vector<smc::Weight> run(std::uint64_t seed, std::uint64_t first,
                               std::uint64_t count) override {
    const NvtxRange nvtx_range("estimate");
    const Grid grid{std::min(max_blocks_, blocks_for(count, kWarpsPerBlock)),
                    kWarpsPerBlock * kWarpLanes, kWarpsPerBlock * shared_bytes_per_warp(guide_)};
    Mirror<smc::Weight>& results = results_.at_least(count);
    std::uint8_t* boards =
        boards_.at_least(std::size_t{grid.blocks} * kWarpsPerBlock * board_bytes(guide_)).data();
    stream_.zero(claimed_.data(), 1);
    stream_.launch(smc_kernel, grid, guide_,
                   {seed, first, count, claimed_.data(), results.data(), boards});
    return results.download(stream_, count);
  }

 private:
  smc::Guide guide_;
  unsigned max_blocks_ = kBlocksPerMultiprocessor *
                         static_cast<unsigned>(device_attribute(cudaDevAttrMultiProcessorCount));
  Growing<Mirror<std::uint16_t>> rows_;
  Growing<Mirror<std::uint8_t>> weights_;
  Growing<Mirror<smc::Stage>> stages_;
  Growing<Mirror<std::int16_t>> prices_;
  Growing<Mirror<smc::Weight>> results_;
  Growing<DeviceBuffer<std::uint8_t>> boards_;
  DeviceBuffer<std::uint64_t> claimed_{1};
  Stream stream_;
};

}  // namespace

std::unique_ptr<SmcPopulations> make_smc_populations(int device, const smc::Guide& guide) {
  check(cudaSetDevice(device), "start the GPU");
  return std::make_unique<StreamPopulations>(guide);
}

}  // namespace nqueens::cuda
