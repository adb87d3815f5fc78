// The host side of the colour kernel: uploads a batch, chooses the block size, and launches.
#include "cuda/colour/triple_counter.hpp"

#include <cuda_runtime.h>

#include <algorithm>
#include <span>

#include "cuda/colour/colour_kernel.cuh"
#include "cuda/runtime/nvtx_range.hpp"
#include "cuda/runtime/status.hpp"
#include "cuda/runtime/stream.hpp"
#include "cuda/runtime/transfer.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::cuda {
namespace {

using colour::block_bytes;
using colour::colour_kernel;

/// The table must leave room for this many warps. If it does not, it is made smaller, at the cost
/// of more passes.
constexpr unsigned kMinBlockWarps = 6;

/// A triple's work grows with its table. With fewer entries per warp, warps would run out of nodes.
constexpr std::uint32_t kMinEntriesPerWarp = 512;

class StreamTripleCounter final : public TripleCounter {
 public:
  explicit StreamTripleCounter(int device)
      : device_(device),
        multiprocessors_(device_attribute(cudaDevAttrMultiProcessorCount)),
        shared_bytes_(device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin)) {
    check(cudaFuncSetAttribute(colour_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               static_cast<int>(shared_bytes_)),
          "give a kernel its shared memory");
    check(cudaFuncSetAttribute(colour_kernel, cudaFuncAttributePreferredSharedMemoryCarveout,
                               cudaSharedmemCarveoutMaxShared),
          "load the kernel");
  }

  ~StreamTripleCounter() override { static_cast<void>(cudaSetDevice(device_)); }

  [[nodiscard]] int index_bits() const override {
    int bits = detail::kMaxQuarterSide - 1;
    while (bits > 0 && block_bytes(detail::bit(bits), kMinBlockWarps) > shared_bytes_) --bits;
    return bits;
  }

  [[nodiscard]] std::size_t triples_per_launch(int board_size) const override {
    // A triple takes a multiprocessor some hundredths of a second at N=32, and 2.4 times less for
    // each size below.
    return multiprocessors_ << std::min(5 * (34 - board_size) / 4, 12);
  }

  [[nodiscard]] Uint128 count(std::span<const detail::ColourBoard> passes,
                              const detail::TripleBatch& batch,
                              const std::stop_token& stop) override {
    if (passes.empty() || batch.triples.empty()) return 0;
    check(cudaSetDevice(device_), "select the GPU");
    const NvtxRange nvtx_range("colour: search");
    colour::LaunchBuffers buffers{.sums = sums_.upload(stream_, batch.sums),
                                  .differences = differences_.upload(stream_, batch.differences),
                                  .lists = lists_.upload(stream_, batch.lists),
                                  .triples = nullptr,
                                  .totals = totals_.data()};
    const detail::Triple* const triples = triples_.upload(stream_, batch.triples);
    auto [grid, resident_warps] = choose_block_shape(passes.front().quarters.table_entries());
    // A card that fits fewer warps is slower in proportion, so its launches get fewer blocks.
    const std::size_t max_blocks = std::max<std::size_t>(
        1, triples_per_launch(passes.front().size) * resident_warps / colour::kMaxWarps);
    Uint128 solutions = 0;
    for (const detail::ColourBoard& pass : passes) {
      buffers.triples = triples;
      for (std::size_t left = batch.triples.size(); left > 0 && !stop.stop_requested();
           left -= grid.blocks, buffers.triples += grid.blocks) {
        // Make the launches equal, since a small last one would leave most of the card idle.
        grid.blocks = blocks_for(left, blocks_for(left, max_blocks));
        solutions += launch(grid, buffers, pass);
      }
    }
    return solutions;
  }

 private:
  struct BlockShape {
    Grid grid;
    unsigned resident_warps = 0;  ///< On a multiprocessor.
  };

  /// The fewest warps per block that keep a multiprocessor about as full as it can be.
  [[nodiscard]] BlockShape choose_block_shape(std::uint32_t entries) const {
    const unsigned max_warps =
        std::clamp<unsigned>(entries / kMinEntriesPerWarp, 1, colour::kMaxWarps);
    BlockShape best;
    for (unsigned warps = 1; warps <= max_warps && block_bytes(entries, warps) <= shared_bytes_;
         ++warps) {
      const Grid grid{.block_threads = warps * kWarpLanes,
                      .shared_bytes = block_bytes(entries, warps)};
      int blocks = 0;
      check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
                &blocks, colour_kernel, static_cast<int>(grid.block_threads), grid.shared_bytes),
            "size the kernel");
      const unsigned resident = std::min<unsigned>(blocks * warps, colour::kMaxWarps);
      if (resident > best.resident_warps + (best.resident_warps / 10)) best = {grid, resident};
    }
    if (best.resident_warps == 0) {
      throw MachineError("it has too little shared memory for the table");
    }
    return best;
  }

  Uint128 launch(const Grid& grid, const colour::LaunchBuffers& buffers,
                 const detail::ColourBoard& board) {
    stream_.zero(totals_.data(), 1);
    stream_.launch(colour_kernel, grid, buffers, board);
    const colour::LaunchTotals totals = totals_.download(stream_, 1).front();
    if (totals.imbalance != 0) {
      throw MachineError("its tables do not add up to the leaves that it put in them");
    }
    return (Uint128{totals.solutions_high} << 32) + totals.solutions_low;
  }

  int device_;
  std::size_t multiprocessors_;
  std::size_t shared_bytes_;
  GrowingMirror<detail::Mask> sums_;
  GrowingMirror<detail::Mask> differences_;
  GrowingMirror<detail::PrefixList> lists_;
  GrowingMirror<detail::Triple> triples_;
  Mirror<colour::LaunchTotals> totals_{1};
  Stream stream_;
};

}  // namespace

std::unique_ptr<TripleCounter> make_triple_counter(int device) {
  check(cudaSetDevice(device), "start the GPU");
  return std::make_unique<StreamTripleCounter>(device);
}

}  // namespace nqueens::cuda
