// Persistent warps claim shapes from an atomic counter, one at a time. Each lane starts on one
// square of the first row. After every few iterations, idle lanes take spare frames from busy ones.
// So a lane never waits for its warp, and a warp's lanes can share one small table of rows.
#include "cuda/backtrack/backtrack_kernel.cuh"

#include <algorithm>
#include <array>
#include <functional>

#include "cuda/backtrack/lane_search.cuh"
#include "cuda/runtime/probes.cuh"

namespace nqueens::cuda {
namespace {

/// What a warp keeps in shared memory, ahead of its stacks.
template <class Step>
struct alignas(16) WarpHeader {
  RowsAhead<Step> rows_ahead;
  std::array<FrameOf<Step>, kMaxOffers> offers;
};

/// One slot is for the idle frame, and one for each row but the first and the last. The last row is
/// only counted, and a first-row frame has one square, so neither is kept. On a wide board it may
/// have two. The minimum is 2, because even a frame that is not kept is written to a slot.
template <class Step>
constexpr int slots_for(int rows) {
  return std::max(2, Step::kIsWide ? rows : rows - 1);
}

template <class Step>
constexpr unsigned bytes_for(int slots) {
  return static_cast<unsigned>(sizeof(WarpHeader<Step>) +
                               (sizeof(FrameOf<Step>) * kWarpLanes * slots));
}

template <class Step>
class WarpSearch {
  using Word = Step::Word;
  using Frame = FrameOf<Step>;

  static_assert(kBacktrackBlockWarps *
                    bytes_for<Step>(slots_for<Step>(Step::kIsWide ? kMaxWideShapeRows
                                                                  : kMaxShapeRows)) <=
                48 * 1024);

 public:
  __device__ explicit WarpSearch(const BacktrackJob& job)
      : WarpSearch(job, warp_in_block() * bytes_for<Step>(job.stack_slots)) {}

  __device__ void run(std::uint32_t trips) {
    if (!resume_parked_shape() && !claim_shape()) return;
    for (std::uint32_t done = 0; done < trips; done += kTripsPerRound) {
      const unsigned idle = lanes_where(!lane_.is_busy());
      if (idle != 0) note_detour();
      if (idle == kAllLanes) {
        finish_shape();
        if (!claim_shape()) return;
      } else if (idle != 0) {
        share_work(idle);
      }
      lane_.template search<kTripsPerRound>(header_->rows_ahead, {job_.width});
    }
    park_shape();
  }

 private:
  __device__ WarpSearch(const BacktrackJob& job, unsigned first_byte)
      : job_(job),
        header_(&shared_at<WarpHeader<Step>>(first_byte)),
        lane_(&shared_at<Frame>(first_byte + sizeof(WarpHeader<Step>)) + lane_index()) {}

  /// The k-th idle lane takes the oldest frame of the k-th donor.
  __device__ void share_work(unsigned idle) {
    // Only frames near the root are offered: a deep one would soon leave its new lane idle again.
    const int row = lane_.has_spare_frame() ? lane_.oldest_frame().row() : kNoRow;
    const int top_row = warp_reduce(row, [](int a, int b) { return std::min(a, b); });
    const bool can_give = row != kNoRow && row <= top_row + 1;
    const unsigned donors = lanes_where(can_give);
    const int handovers = std::min({__popc(donors), __popc(idle), kMaxOffers});
    if (can_give && rank_among(donors) < handovers) {
      header_->offers[rank_among(donors)] = lane_.give_up_oldest_frame();
    }
    __syncwarp();
    if (!lane_.is_busy() && rank_among(idle) < handovers) {
      lane_.start(header_->offers[rank_among(idle)]);
    }
    __syncwarp();
  }

  __device__ bool claim_shape() {
    if (lane_index() == 0) shape_ = atomicAdd(&job_.cursor->claimed, 1U);
    shape_ = __shfl_sync(kAllLanes, shape_, 0);
    if (shape_ >= job_.shape_count) return false;
    const Shape& shape = job_.shapes[shape_];
    load_rows(shape);
    if (needs_search(shape)) {
      const auto own =
          static_cast<Word>(shape.open[0] & (wide_bit(kWarpLanes) + 1) << lane_index());
      if (own != 0) lane_.start({{}, 0, 0, 0, own});
    } else if (lane_index() == 0) {
      job_.solutions[shape_] = count_without_search(shape);
    }
    return true;
  }

  __device__ void load_rows(const Shape& shape) {
    __syncwarp();
    header_->rows_ahead.set(lane_index(), shape);
    __syncwarp();
  }

  __device__ void flush_solutions() {
    const std::uint32_t solutions = warp_reduce(lane_.take_solutions(), std::plus<>());
    if (lane_index() == 0) job_.solutions[shape_] += solutions;
  }

  __device__ void finish_shape() {
    flush_solutions();
    if (lane_index() == 0) atomicAdd(&job_.cursor->finished, 1U);
  }

  /// Saves the unfinished search in device memory, for the next launch to resume.
  __device__ void park_shape() {
    flush_solutions();
    lane_.park(parked_frames(), job_.stack_slots);
    if (lane_index() == 0) job_.parked_shapes[warp_in_grid()] = shape_ + 1;
  }

  __device__ bool resume_parked_shape() {
    const std::uint32_t parked = job_.parked_shapes[warp_in_grid()];
    if (parked == 0) return false;
    shape_ = parked - 1;
    load_rows(job_.shapes[shape_]);
    lane_.unpark(parked_frames(), job_.stack_slots);
    if (lane_index() == 0) job_.parked_shapes[warp_in_grid()] = 0;
    return true;
  }

  [[nodiscard]] __device__ Frame* parked_frames() const {
    return reinterpret_cast<Frame*>(job_.parked_frames) +
           (warp_in_grid() * job_.stack_slots * kWarpLanes) + lane_index();
  }

  static constexpr int kNoRow = kMaxShapeRows;

  BacktrackJob job_;
  WarpHeader<Step>* header_;
  LaneSearch<Step> lane_;
  std::uint32_t shape_ = 0;
};

// Wide masks need twice the registers, and twice the shared memory.
template <class Step>
__global__ void __launch_bounds__(kBacktrackBlockThreads,
                                  kBacktrackBlocksPerMultiprocessor / (Step::kIsWide ? 2 : 1))
    backtrack_kernel(BacktrackJob job, std::uint32_t trips) {
  note_launch_bound(kBacktrackBlockThreads);
  WarpSearch<Step>(job).run(trips);
}

struct KernelOf {
  template <class Step>
  BacktrackKernel operator()(Step /*step*/) const {
    return {backtrack_kernel<Step>, slots_for<Step>, bytes_for<Step>};
  }
};

}  // namespace

BacktrackKernel backtrack_kernel_for(Game game) {
  return with_step(game.rules, game.width, KernelOf());
}

}  // namespace nqueens::cuda
