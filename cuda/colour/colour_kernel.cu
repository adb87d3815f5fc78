// The colour kernel. Each block counts one triple, with a table in shared memory: the first
// colour's search fills the table, the entries are weighted, and the second colour's search reads
// it.
#include "cuda/colour/colour_kernel.cuh"

#include <functional>

#include "cuda/colour/warp_search.cuh"

namespace nqueens::cuda::colour {
namespace {

class TripleBlock {
 public:
  __device__ TripleBlock(const LaunchBuffers& buffers, const detail::ColourBoard& board)
      : buffers_(&buffers),
        board_(&board),
        header_(&shared_at<BlockHeader>(table_bytes(quarters().table_entries()))) {}

  __device__ void run() const {
    set_up();
    __syncthreads();
    const std::uint64_t leaves = search<LeafAction::count>();
    __syncthreads();
    const std::uint64_t found = weigh_entries();
    const std::uint64_t imbalance = warp_reduce(leaves - found, std::plus<>());
    if (lanes_where((leaves | found) != 0) != 0 && lane_index() == 0) {
      atomic_add(buffers_->totals->imbalance, imbalance);
      atomicAdd(&header_->warps_with_leaves, 1U);
    }
    __syncthreads();
    if (same_in_warp(header_->warps_with_leaves) == 0) return;

    const std::uint64_t solutions = warp_reduce(search<LeafAction::read>(), std::plus<>());
    if (lane_index() != 0) return;
    atomic_add(buffers_->totals->solutions_low, solutions & 0xFFFFFFFF);
    if (solutions >> 32 != 0) atomic_add(buffers_->totals->solutions_high, solutions >> 32);
  }

 private:
  [[nodiscard]] __device__ const detail::SearchedQuarters& quarters() const {
    return board_->quarters;
  }

  /// All threads clear the table, and the first warp fills in the header.
  __device__ void set_up() const {
#pragma unroll 1
    for (unsigned i = threadIdx.x; 4 * i < quarters().table_entries(); i += blockDim.x) {
      (&shared_at<uint4>(0))[i] = {};
    }
    if (same_in_warp(warp_in_block()) != 0) return;
    const detail::Triple triple = buffers_->triples[blockIdx.x];
    const detail::TriplePlan plan(*board_, buffers_->lists[triple.black],
                                  buffers_->lists[triple.white]);
#pragma unroll
    for (const LeafAction action : {LeafAction::count, LeafAction::read}) {
      const detail::Colour colour = action == LeafAction::count ? plan.first() : plan.second();
      header_->searches[static_cast<int>(action)].set(
          buffers_->lists[colour == detail::kBlack ? triple.black : triple.white],
          plan.searched_rows(colour), quarters().open[colour]);
    }
    if (lane_index() != 0) return;
    header_->plan = plan;
    header_->warps_with_leaves = 0;
  }

  template <LeafAction kAction>
  [[nodiscard]] __device__ std::uint64_t search() const {
    const unsigned warp_base = block_bytes(quarters().table_entries(), warp_in_block());
    return LeafStage<kAction>({.rows = &header_->searches[static_cast<int>(kAction)],
                               .sums = buffers_->sums,
                               .differences = buffers_->differences,
                               .indexed_columns = quarters().indexed_columns,
                               .warp_base = same_in_warp(warp_base)})
        .run();
  }

  /// Multiplies each entry by its weight, and moves it to the complement of its index. Both
  /// searches can then index by free columns, since one colour must take the columns that the other
  /// leaves free. Returns the sum of this thread's entries before weighting.
  [[nodiscard]] __device__ std::uint64_t weigh_entries() const {
    const detail::TriplePlan plan = header_->plan;
    std::uint32_t* const table = &shared_at<std::uint32_t>(0);
    std::uint64_t found = 0;
    const auto weighted = [&](std::uint32_t index) {
      // An entry that is too large loses bits here, which shows up as an `imbalance`.
      const std::uint32_t entry = table[index] & detail::kMaxTableEntry;
      found += entry;
      return entry == 0 ? 0 : entry * plan.weight(quarters(), index);
    };
#pragma unroll 1
    for (std::uint32_t index = threadIdx.x; 2 * index <= quarters().indexed_columns;
         index += blockDim.x) {
      note_step(kWeighStep, true);
      const std::uint32_t complement = index ^ quarters().indexed_columns;
      const std::uint32_t entry = weighted(index);
      if (complement != index) table[index] = weighted(complement);
      table[complement] = entry;
    }
    return found;
  }

  const LaunchBuffers* buffers_;
  const detail::ColourBoard* board_;
  BlockHeader* header_;
};

}  // namespace

__global__ void __launch_bounds__(kMaxWarps* kWarpLanes, 1)
    colour_kernel(const __grid_constant__ LaunchBuffers buffers,
                  const __grid_constant__ detail::ColourBoard board) {
  TripleBlock(buffers, board).run();
}

}  // namespace nqueens::cuda::colour
