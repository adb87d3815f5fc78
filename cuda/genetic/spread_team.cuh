// The team (see nqueens/detail/genetic/team.hpp) of a whole row of a grid's blocks, for the largest
// boards. Blocks can meet only at the end of a launch. So the same kernel is launched once for each
// step of the work, and each launch passes over all the team's calls but one.
//
// So which calls are made must not depend on what earlier ones found, as it does in a local search.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstdint>

#include "cuda/genetic/block_team.cuh"

namespace nqueens::cuda {

class SpreadTeam {
 public:
  using Index = detail::Index;
  using Cell = BlockTeam::Cell;
  static constexpr bool kAlone = false;

  /// `block_marks` has a place for each block of the team.
  __device__ SpreadTeam(Cell* own_cells, Index* block_marks, int step)
      : cells(own_cells), block_marks_(block_marks), steps_ahead_(step) {}

  template <class Action>
  __device__ void once(Action action) const {
    if (is_this_step() && blockIdx.x == 0 && threadIdx.x == 0) action();
  }

  template <class Visit>
  __device__ void for_each(Index begin, Index end, Visit visit) const {
    if (!is_this_step()) return;
    const Share own = share_of(end - begin);
    block().for_each(begin + own.first, begin + own.first + own.count, visit);
  }

  /// Two steps.
  template <class IsMarked, class Visit>
  __device__ void scan(Index count, IsMarked is_marked, Visit visit) const {
    const Share own = share_of(count);
    const auto is_own_marked = [&](Index i) { return is_marked(own.first + i); };
    if (is_this_step()) {
      const auto marks = static_cast<Index>(block().sum(own.count, is_own_marked));
      if (threadIdx.x == 0) block_marks_[blockIdx.x] = marks;
    }
    if (is_this_step()) {
      const auto earlier =
          static_cast<Index>(block().sum(blockIdx.x, [&](Index i) { return block_marks_[i]; }));
      block().scan(own.count, is_own_marked, [&](Index i, bool marked, Index before) {
        visit(own.first + i, marked, earlier + before);
      });
    }
  }

  /// Only this block's part of the sum, and zero in every other step.
  template <class Term>
  [[nodiscard]] __device__ std::uint64_t sum(Index count, Term term) const {
    const Share own = share_of(count);
    return is_this_step() ? block().sum(own.count, [&](Index i) { return term(own.first + i); })
                          : 0;
  }

  __device__ static Cell increment(Cell& cell) { return BlockTeam::increment(cell); }
  __device__ static void lower(Cell& cell, Index to) { BlockTeam::lower(cell, to); }

  Cell* cells;

 private:
  struct Share {
    Index first;
    Index count;
  };

  /// Whole warps' worth, so that loads stay aligned.
  __device__ static Share share_of(Index count) {
    const Index each = ((count / gridDim.x) + kWarpLanes) / kWarpLanes * kWarpLanes;
    const Index first = std::min(count, blockIdx.x * each);
    return {first, std::min(each, count - first)};
  }

  [[nodiscard]] __device__ BlockTeam block() const { return {cells}; }
  [[nodiscard]] __device__ bool is_this_step() const { return steps_ahead_-- == 0; }

  Index* block_marks_;
  mutable int steps_ahead_;
};

}  // namespace nqueens::cuda
