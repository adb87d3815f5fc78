// A warp as the estimator's team, which host_device/smc/population.hpp describes. A lane has a
// square of a chunk, or a row of the endgame. The warp never diverges, since it follows one
// particle. For the cost model, a trip is five shuffles.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstdint>
#include <functional>

#include "cuda/runtime/probes.cuh"
#include "cuda/runtime/warp.cuh"
#include "host_device/smc/population.hpp"

namespace nqueens::cuda {

static_assert(smc::kChunk == kWarpLanes);

struct WarpTeam {
  __device__ static void for_each(int count, auto visit) {
    between_barriers([&] {
      for (int i = lane_index(); i < count; i += kWarpLanes) {
        note_loop_trip();
        visit(i);
      }
    });
  }

  __device__ static void once(auto action) {
    between_barriers([&] {
      if (lane_index() == 0) action();
    });
  }

  __device__ static void for_each_row(auto visit) {
    between_barriers([&] {
      if (lane_index() < smc::kMaxEndgame) visit(lane_index());
    });
  }

  __device__ static int sum(int count, auto term) {
    int own = 0;
    for (int i = lane_index(); i < count; i += kWarpLanes) {
      note_loop_trip();
      own += term(i);
    }
    note_trip(true);
    return warp_reduce(own, std::plus<>());
  }

  __device__ static int least_of_rows(auto key) {
    note_trip(true);
    return warp_reduce(int{key(lane_index() % smc::kMaxEndgame)},
                       [](int a, int b) { return std::min(a, b); });
  }

  __device__ static int lowest(Mask mask) { return lowest_bit_index(mask); }

  __device__ static std::uint32_t weigh(const smc::RowView& row, int first, int end) {
    return sum(end - first, [&](int i) { return weight_at(row, first + i); });
  }

  __device__ static Mask open_in(const smc::RowView& row, int first) {
    return lanes_where(weight_at(row, first + lane_index()) != 0);
  }

  __device__ static int locate(const smc::RowView& row, int first, std::uint32_t weight) {
    note_trip(true);
    std::uint32_t up_to_here = weight_at(row, first + lane_index());
    for (int distance = 1; distance < kWarpLanes; distance *= 2) {
      const std::uint32_t earlier =
          __shfl_sync(kAllLanes, up_to_here, std::max(lane_index() - distance, 0));
      up_to_here += lane_index() >= distance ? earlier : 0;
    }
    return __popc(lanes_where(up_to_here <= weight));
  }

 private:
  /// The first barrier lets the other lanes finish reading what is about to be written.
  __device__ static void between_barriers(auto write) {
    __syncwarp();
    write();
    __syncwarp();
  }

  __device__ static int weight_at(const smc::RowView& row, int i) {
    return row.weights[i] & row.columns[i] & row.rising[i] & row.falling[i];
  }
};

}  // namespace nqueens::cuda
