// A team made of one row of a grid's blocks, for the largest boards.
// host_device/genetic/team.hpp describes the interface.
//
// Blocks can synchronise only at the end of a launch. So the host launches the same kernel once for
// each step, and launch k skips every team call except step k. `scan` is two steps, and each other
// call is one. For `order_crossover`:
//
//   launch 0   launch 1   launch 2             launch 3
//   for_each   copy       scan: count marks    scan: visit
//
// The sequence of calls must therefore not depend on the results of earlier calls. A local search's
// does, so it uses a `BlockTeam`.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstdint>

#include "cuda/genetic/block_team.cuh"

namespace nqueens::cuda {

class SpreadTeam {
 public:
  using Index = genetic::Index;
  using Cell = BlockTeam::Cell;
  static constexpr bool kSerial = false;

  /// `block_marks` has an entry for each block of the team, where `scan` keeps its count.
  __device__ SpreadTeam(Cell* own_cells, Index* block_marks, int step)
      : cells(own_cells), block_marks_(block_marks), steps_ahead_(step) {}

  template <class Action>
  __device__ void once(Action action) const {
    if (is_this_step() && blockIdx.x == 0 && threadIdx.x == 0) action();
  }

  template <class Visit>
  __device__ void for_each(Index begin, Index end, Visit visit) const {
    if (!is_this_step()) return;
    const BlockRange own = block_range(end - begin);
    block().for_each(begin + own.first, begin + own.first + own.count, visit);
  }

  /// Two steps: each block counts its marks, and then visits with the earlier blocks' total added.
  template <class IsMarked, class Visit>
  __device__ void scan(Index count, IsMarked is_marked, Visit visit) const {
    const BlockRange own = block_range(count);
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

  /// Returns only this block's part of the sum, and zero in every other step.
  template <class Term>
  [[nodiscard]] __device__ std::uint64_t sum(Index count, Term term) const {
    const BlockRange own = block_range(count);
    return is_this_step() ? block().sum(own.count, [&](Index i) { return term(own.first + i); })
                          : 0;
  }

  __device__ static Cell increment(Cell& cell) { return BlockTeam::increment(cell); }
  __device__ static void store_max(Cell& cell, Index to) { BlockTeam::store_max(cell, to); }

  Cell* cells;

 private:
  struct BlockRange {
    Index first;
    Index count;
  };

  /// This block's part of [0, `count`). It starts at a multiple of 32, so that loads stay aligned.
  __device__ static BlockRange block_range(Index count) {
    const Index each = ((count / gridDim.x) + kWarpLanes) / kWarpLanes * kWarpLanes;
    const Index first = std::min(count, blockIdx.x * each);
    return {first, std::min(each, count - first)};
  }

  [[nodiscard]] __device__ BlockTeam block() const { return {cells}; }
  /// Counts one step, and says whether this launch is the one that runs it.
  [[nodiscard]] __device__ bool is_this_step() const { return steps_ahead_-- == 0; }

  Index* block_marks_;
  mutable int steps_ahead_;
};

/// A team that does nothing but count the steps that a `SpreadTeam` would take.
struct StepCounter {
  using Cell = SpreadTeam::Cell;
  static constexpr bool kSerial = false;

  Cell* cells;
  int* steps;

  constexpr void once(const auto& /*action*/) const { ++*steps; }
  constexpr void for_each(Cell /*begin*/, Cell /*end*/, const auto& /*visit*/) const { ++*steps; }
  constexpr void scan(Cell /*count*/, const auto& /*is_marked*/, const auto& /*visit*/) const {
    *steps += 2;
  }
  [[nodiscard]] constexpr std::uint64_t sum(Cell /*count*/, const auto& /*term*/) const {
    ++*steps;
    return 0;
  }
  static constexpr Cell increment(Cell& /*cell*/) { return 0; }
  static constexpr void store_max(Cell& /*cell*/, Cell /*to*/) {}
};

}  // namespace nqueens::cuda
