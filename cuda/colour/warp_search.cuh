// One warp's search of one colour: the hot loops of the colour kernel.
//
// The search is a pipeline with a stage for each row. At each stage every lane keeps one node in
// registers. In a step, lanes whose node is exhausted pop another, and then all place a queen and
// push the live children on the next stage's stack. A stage that runs short asks the one above it
// for more. So all lanes of a step are at the same depth, and run code compiled for it.
//
//     prefixes -> [stack 7] -> row 7 -> [stack 6] -> ... -> [stack 2] -> rows 2 and 1 -> table
#pragma once

#include <cuda_runtime.h>

#include <cstdint>
#include <type_traits>

#include "cuda/colour/prefix_source.cuh"
#include "cuda/colour/warp_stack.cuh"
#include "cuda/runtime/probes.cuh"

namespace nqueens::cuda::colour {

using detail::LeafAction;

template <int kRows>
class RowStage;

/// The stack of nodes that have `kRows` rows left, and the stages that feed it.
template <int kRows>
class NodeSupply {
 public:
  __device__ explicit NodeSupply(const SearchInput& input)
      : stack_(input.warp_base), source_(input) {}

  [[nodiscard]] __device__ WarpStack<kRows>& stack() { return stack_; }

  /// Refills the stack. Stacks numbered `first_finished` and above will get no more nodes, and this
  /// must not be one of them. A stage that runs out of work lowers `first_finished`.
  __device__ void fill(int& first_finished) {
    note_step(kFillStep + kRows, true);
    __syncwarp();
    source_.fill(stack_, first_finished);
    __syncwarp();
  }

 private:
  WarpStack<kRows> stack_;
  std::conditional_t<kRows == kStackedRows, PrefixSource, RowStage<kRows + 1>> source_;
};

/// Places queens on row `kRows`, for rows 3 and above.
template <int kRows>
class RowStage {
 public:
  __device__ explicit RowStage(const SearchInput& input)
      : supply_(input), rows_(input.rows), attacks_(rows_->attacks_from<kRows>()) {}

  /// Pushes children until their stack is full, or there are no more.
  __device__ void fill(WarpStack<kRows - 1>& children, int& first_finished) {
    do {
      if (!supply_.stack().has_node_per_lane()) {
        if (first_finished > kRows) {
          supply_.fill(first_finished);
        } else if (lanes_where(!node_.is_exhausted()) != 0) {
          supply_.stack().restore_sentinels();
        } else {
          first_finished = kRows - 1;
          children.add_sentinels();
          return;
        }
      }
      supply_.stack().pop_if(node_.is_exhausted(), node_);
      note_step(kRowStep + kRows, !node_.is_exhausted());
      // The top stage runs too seldom to be worth registers for its multipliers.
      if constexpr (kRows == kStackedRows) attacks_ = rows_->attacks_from<kRows>();
      const Node<kRows - 1> child = node_.child(node_.take_queen(), attacks_);
      children.push_if(child.is_live(), child);
    } while (!children.is_full());
  }

 private:
  NodeSupply<kRows> supply_;
  const SearchRows* rows_;
  Attacks<kRows> attacks_;
  Node<kRows> node_;
};

/// The last two rows. A step places a queen on row 2, unless the previous queen still has squares
/// to try on row 1. It then visits two squares of row 1.
template <LeafAction kAction>
class LeafStage {
 public:
  __device__ explicit LeafStage(const SearchInput& input)
      : supply_(input), attack_(input.rows->attacks[2][1]) {}

  /// Returns this lane's number of leaves, or the sum of what they read.
  __device__ std::uint64_t run() {
    for (int first_finished = kStackedRows + 1;;) {
      if (first_finished > 2) {
        supply_.fill(first_finished);
      } else if (lanes_where(!is_idle()) != 0) {
        supply_.stack().restore_sentinels();
      } else {
        return sum_;
      }
      do {
        supply_.stack().pop_if(is_idle(), node_);
        note_step(kAction == LeafAction::count ? kCountStep : kReadStep, !is_idle());
        place_queen_if(last_row_ == 0);
        sum_ += visit_leaf();
        sum_ += visit_leaf();
      } while (supply_.stack().has_node_per_lane());
    }
  }

 private:
  [[nodiscard]] __device__ bool is_idle() const { return (last_row_ | node_.words[1]) == 0; }

  /// Every lane computes the result, wanted or not, since a branch would cost more.
  __device__ void place_queen_if(bool wanted) {
    const Mask queen = node_.words[1] & (wanted ? 0 - node_.words[1] : 0);
    node_.words[1] -= queen;
    const Mask open = (node_.words[0] & ~(queen * attack_) & kHighHalf) >> (16 - 2);
    const Mask free = (node_.words[0] & ~queen & kLowHalf) * 4;
    last_row_ = wanted ? open : last_row_;
    free_ = wanted ? free : free_;
  }

  /// Visits the next square of row 1, and returns what to add to the sum: 0 if none is left.
  __device__ std::uint32_t visit_leaf() {
    const Mask queen = last_row_ & (0 - last_row_);
    last_row_ -= queen;
    auto& entry = shared_at<std::uint32_t>(free_ & ~queen);
    if constexpr (kAction == LeafAction::read) return queen != 0 ? entry : 0;
    // Idle lanes add 0, because nvcc would branch around a conditional atomic and not predicate it.
    atomicAdd(&entry, queen != 0 ? 1 : 0);
    return queen != 0 ? 1 : 0;
  }

  NodeSupply<2> supply_;
  std::uint32_t attack_;
  Node<2> node_;
  // Both masks are multiplied by 4, so that a set of columns is the byte offset of its entry.
  Mask last_row_ = 0;
  Mask free_ = 0;
  /// 32 bits are safe for counting: a sum that wrapped would not match the table, which is checked.
  std::conditional_t<kAction == LeafAction::count, std::uint32_t, std::uint64_t> sum_ = 0;
};

}  // namespace nqueens::cuda::colour
