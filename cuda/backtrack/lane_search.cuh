// One lane's depth-first search: the hot loop of the backtrack kernel.
//
// The current frame is in registers and the rest are in shared memory, interleaved by lane so that
// banks never conflict. A trip, one iteration of the loop, is the same straight-line code whether
// it goes down, sideways or back, so lanes never diverge. Exhausted frames are not kept, so every
// trip places a queen.
#pragma once

#include <cuda_runtime.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "cuda/runtime/probes.cuh"
#include "cuda/runtime/warp.cuh"
#include "host_device/bits.hpp"
#include "host_device/shape.hpp"

namespace nqueens::cuda {

struct NoLeaps {};

struct Leaps {
  Mask leaps;  ///< The squares of the next row that the last queen attacks as a knight.
};

/// A row with some squares still to try. The row's index follows from the number of columns taken.
/// With five words, a frame is moved a word at a time, and its odd size keeps the banks from
/// conflicting.
template <class Step>
struct alignas(Step::kLeaps ? 4 : 16) FrameOf : std::conditional_t<Step::kLeaps, Leaps, NoLeaps> {
  using Word = Step::Word;

  Word columns;
  Word rising;   ///< Diagonals that move to higher squares.
  Word falling;  ///< Diagonals that move to lower squares.
  Word untried;

  /// The sentinel at the bottom of every stack, so that the loop needs no test for an empty stack.
  /// It is a frame for a row that has none below it in any shape, so a lane with no work finds only
  /// dead ends in it.
  __device__ static FrameOf idle() {
    return {{}, static_cast<Word>(wide_low_bits(Step::kHasImage ? 62 : 31)), 0, 0, ~Word{0}};
  }

  [[nodiscard]] __device__ int row() const {
    return count_bits(columns) >> (Step::kHasImage ? 1 : 0);
  }
};

// nvcc ignores `no_unique_address` in device code, so the empty part must be a base.
static_assert(sizeof(FrameOf<QueenStep>) == 16);

/// For each row of a shape, the two rows below it. Each row's entries lie in a bank of their own.
template <class Step>
struct RowsAhead {
  using Word = Step::Word;

  std::array<Word, kWarpLanes> next_open;
  std::array<Word, kWarpLanes> after_open;
  /// Byte 0 is the distance to the next row, and byte 1 from there to the row after. Byte 2 is 1 if
  /// the next row is the last. Byte 3 is the distance to the row's image.
  std::array<std::uint32_t, kWarpLanes> gaps;

  __device__ void set(int row, const Shape& shape) {
    const int rows_below = shape.rows - 1 - row;
    next_open[row] = rows_below >= 1 ? static_cast<Word>(shape.open[row + 1]) : 0;
    after_open[row] = rows_below >= 2 ? static_cast<Word>(shape.open[row + 2]) : 0;
    std::uint32_t own =
        shape.gap[row] | (rows_below >= 2 ? unsigned{shape.gap[row + 1]} << 8 : 1U << 16);
    if (Step::kHasImage && rows_below >= 1) {
      own += unsigned{shape.image_gap} << 24;
      for (int above = 0; above < row; ++above) own += unsigned{shape.gap[above]} << 25;
    }
    gaps[row] = own;
  }
};

// Dot products pick out a byte without using the integer pipe, which is the busiest.
__device__ inline unsigned second_gap(std::uint32_t gaps) { return __dp4a(gaps, 1U << 8, 0U); }
__device__ inline unsigned add_if_last(std::uint32_t gaps, unsigned squares, unsigned sum) {
  return __dp2a_hi(squares, gaps, sum);
}

/// How squares move along a diagonal, from one row to a later one. Only the low byte of `by`
/// counts.
template <class Step>
struct Moves {
  using Word = Step::Word;

  unsigned width;

  /// On a torus, the bits beyond the board are junk, both before and after.
  [[nodiscard]] __device__ Word up(Word squares, unsigned by) const {
    if constexpr (!Step::kIsWide) {
      return __funnelshift_l(Step::kWraps ? squares << (kMaskBits - width) : 0, squares, by);
    } else if constexpr (Step::kWraps) {
      return squares << (by & 63) | (squares & wide_low_bits(width)) >> ((width - by) & 63);
    } else {
      return squares << (by & 63);
    }
  }

  [[nodiscard]] __device__ Word down(Word squares, unsigned by) const {
    if constexpr (Step::kWraps) {
      return up(squares, width - by);
    } else if constexpr (Step::kIsWide) {
      return squares >> (by & 63);
    } else {
      return __funnelshift_r(squares, 0, by);
    }
  }

  [[nodiscard]] __device__ Word mirror(Word squares) const {
    if constexpr (Step::kIsWide) {
      return __brevll(squares) >> (kWideMaskBits - width);
    } else {
      return __brev(squares) >> (kMaskBits - width);
    }
  }
};

template <class Step>
class LaneSearch {
  using Word = Step::Word;
  using Frame = FrameOf<Step>;

 public:
  /// This lane's slots are `stack[0]`, `stack[32]` and so on.
  __device__ explicit LaneSearch(Frame* stack) : stack_(stack) {}

  [[nodiscard]] __device__ bool is_busy() const { return top_ >= bottom_; }
  [[nodiscard]] __device__ bool has_spare_frame() const { return top_ > bottom_; }

  /// The spare frame nearest the root, and so with the most work under it.
  [[nodiscard]] __device__ const Frame& oldest_frame() const { return slot(bottom_); }

  __device__ Frame give_up_oldest_frame() {
    const Frame oldest = oldest_frame();
    slot(bottom_) = Frame::idle();
    ++bottom_;
    return oldest;
  }

  __device__ void start(const Frame& frame) {
    slot(0) = Frame::idle();
    bottom_ = top_ = 1;
    frame_ = frame;
  }

  /// Solutions found since the last call.
  __device__ std::uint32_t take_solutions() {
    const std::uint32_t taken = solutions_;
    solutions_ = 0;
    return taken;
  }

  template <int kTrips>
  __device__ void search(const RowsAhead<Step>& ahead, Moves<Step> moves) {
    static_assert(kTrips < kMaskBits, "the idle frame would run out of squares");
    if (!is_busy()) frame_ = Frame::idle();
#pragma unroll
    for (int trip = 0; trip < kTrips; ++trip) {
      note_trip(is_busy());
      pop_if(!descend(ahead, moves));
    }
  }

  /// Copies the search to `slots` frames, laid out like the stack. Unused ones have no squares.
  __device__ void park(Frame* parked, int slots) {
    slot(top_) = frame_;
#pragma unroll 1
    for (int at = 0; at < slots; ++at, parked += kWarpLanes) {
      *parked = at >= bottom_ && at <= top_ ? slot(at) : Frame{};
    }
  }

  __device__ void unpark(const Frame* parked, int slots) {
    start({});
#pragma unroll 1
    for (; slots > 0; --slots, parked += kWarpLanes) {
      if (parked->untried != 0) push_unless_exhausted(*parked);
    }
    pop_if(true);
  }

 private:
  /// Takes the frame's lowest square and moves to the next row. False if that leads nowhere.
  __device__ bool descend(const RowsAhead<Step>& ahead, Moves<Step> moves) {
    const int row = frame_.row();
    const std::uint32_t gaps = ahead.gaps[row];
    const Word rest = without_lowest(frame_.untried);
    const Word queen = frame_.untried - rest;
    frame_.untried = rest;
    push_unless_exhausted(frame_);

    take_lines(queen, gaps, moves);
    Word next = ahead.next_open[row] & ~(frame_.columns | frame_.rising | frame_.falling);
    const unsigned gap = second_gap(gaps);
    // NOLINTNEXTLINE(misc-const-correctness): some steps change it.
    Word after = ahead.after_open[row] &
                 ~(frame_.columns | moves.up(frame_.rising, gap) | moves.down(frame_.falling, gap));
    if constexpr (Step::kLeaps) {
      const Word one_across = queen << 1 | queen >> 1;
      const Word two_across = queen << 2 | queen >> 2;
      next &= ~(frame_.leaps | ((gaps & 0xFF) == 1 ? two_across : 0) |
                ((gaps & 0xFF) == 2 ? one_across : 0));
      frame_.leaps = (gaps & 0xFFFF) == 0x0101 ? one_across : 0;
      after &= ~frame_.leaps;
    }
    solutions_ = add_if_last(gaps, count_bits(next), solutions_);
    // A row with one square left must put its queen there, and that queen also attacks upwards.
    if (without_lowest(after) == 0)
      next &=
          ~(after | moves.down(after, gap) | (Step::kHasBothDiagonals ? moves.up(after, gap) : 0));

    frame_.untried = next;
    return next != 0 && after != 0;
  }

  /// Adds the queen's lines to the frame, and moves them to the next row.
  __device__ void take_lines(Word queen, std::uint32_t gaps, Moves<Step> moves) {
    // The queen's square is in none of the masks, so + equals |, and + can use another pipe.
    frame_.columns += queen;
    frame_.rising += queen;
    frame_.falling += queen;
    if constexpr (Step::kHasImage) {
      const Word image = moves.mirror(queen);
      frame_.columns |= image;
      frame_.rising |= moves.up(image, gaps >> 24);
      frame_.falling |= moves.down(image, gaps >> 24);
    }
    frame_.rising = moves.up(frame_.rising, gaps);
    frame_.falling = Step::kHasBothDiagonals ? moves.down(frame_.falling, gaps) : 0;
  }

  /// Always writes the slot, which is cheaper than a branch. An exhausted frame is overwritten
  /// later.
  __device__ void push_unless_exhausted(const Frame& frame) {
    slot(top_) = frame;
    top_ += frame.untried != 0 ? 1 : 0;
  }

  __device__ void pop_if(bool dead_end) {
    top_ -= dead_end ? 1 : 0;
    if (dead_end) frame_ = slot(top_);
  }

  [[nodiscard]] __device__ Frame& slot(int index) const {
    return stack_[std::ptrdiff_t{index} * kWarpLanes];
  }

  Frame frame_{};
  Frame* stack_;
  int bottom_ = 1;  ///< Just above the idle frame. It rises as frames are given away.
  int top_ = 0;     ///< Where the frame in registers would go.
  std::uint32_t solutions_ = 0;
};

}  // namespace nqueens::cuda
