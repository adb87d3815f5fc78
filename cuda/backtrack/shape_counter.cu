// The launch code of the backtrack kernel.
#include "cuda/backtrack/shape_counter.hpp"

#include <cuda_runtime.h>

#include <algorithm>

#include "cuda/backtrack/backtrack_kernel.cuh"
#include "cuda/runtime/buffer.hpp"
#include "cuda/runtime/nvtx_range.hpp"
#include "cuda/runtime/status.hpp"
#include "cuda/runtime/stream.hpp"

namespace nqueens::cuda {
namespace {

/// A list's length, for each warp. With this many, warps are idle only briefly at the end of a
/// list.
constexpr std::size_t kShapesPerWarp = 16;

static_assert(kTripsPerLaunch <= kMaxTripsPerLaunch);

class StreamCounter final : public ShapeCounter {
 public:
  StreamCounter(int device, const BacktrackKernel& kernel)
      : device_(device),
        kernel_(kernel),
        multiprocessors_(device_attribute(cudaDevAttrMultiProcessorCount)),
        concurrent_shapes_(resident_blocks(kPreferredShapeRows) * kBacktrackBlockWarps),
        host_shapes_(concurrent_shapes_ * kShapesPerWarp),
        host_solutions_(host_shapes_.size()),
        shapes_(host_shapes_.size()),
        solutions_(host_shapes_.size()),
        parked_shapes_(resident_blocks(1) * kBacktrackBlockWarps),
        // Only resident warps are launched, so their stacks fit in the card's shared memory.
        parked_frames_(multiprocessors_ *
                       device_attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor) /
                       sizeof(uint4)) {}

  ~StreamCounter() override { static_cast<void>(cudaSetDevice(device_)); }

  [[nodiscard]] std::size_t concurrent_shapes() const override { return concurrent_shapes_; }

  [[nodiscard]] std::span<Shape> shapes() override { return host_shapes_.span(); }

  void start(std::size_t count, std::uint32_t trips_per_launch) override {
    check(cudaSetDevice(device_), "select the GPU");
    int rows = 1;
    for (const Shape& shape : shapes().first(count)) rows = std::max(rows, shape.rows);
    job_ = {.shapes = shapes_.data(),
            .solutions = solutions_.data(),
            .cursor = cursor_.data(),
            .parked_shapes = parked_shapes_.data(),
            .parked_frames = parked_frames_.data(),
            .shape_count = static_cast<std::uint32_t>(count),
            .stack_slots = kernel_.stack_slots(rows),
            .width = shapes().front().game.width};
    trips_ = std::min(trips_per_launch, kMaxTripsPerLaunch);
    const std::size_t useful_blocks = (count + kBacktrackBlockWarps - 1) / kBacktrackBlockWarps;
    grid_ = {.blocks = static_cast<unsigned>(std::min(useful_blocks, resident_blocks(rows))),
             .block_threads = kBacktrackBlockThreads,
             .shared_bytes = block_bytes(rows)};

    stream_.copy(shapes_, host_shapes_, count);
    stream_.zero(solutions_.data(), count);
    stream_.zero(cursor_.data(), 1);
    stream_.zero(parked_shapes_.data(), parked_shapes_.size());
    launch();
  }

  [[nodiscard]] bool wait() override {
    check(cudaSetDevice(device_), "select the GPU");
    stream_.wait();
    return host_cursor_.span().front().finished == job_.shape_count;
  }

  void resume() override {
    check(cudaSetDevice(device_), "select the GPU");
    launch();
  }

  [[nodiscard]] std::span<const std::uint64_t> solutions() const override {
    return host_solutions_.span().first(job_.shape_count);
  }

 private:
  [[nodiscard]] std::size_t block_bytes(int rows) const {
    return std::size_t{kBacktrackBlockWarps} * kernel_.warp_bytes(kernel_.stack_slots(rows));
  }

  [[nodiscard]] std::size_t resident_blocks(int rows) const {
    int blocks = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel_.entry,
                                                        kBacktrackBlockThreads, block_bytes(rows)),
          "size the kernel");
    return multiprocessors_ * static_cast<std::size_t>(blocks);
  }

  void launch() {
    const NvtxRange nvtx_range("backtrack: search");
    stream_.launch(kernel_.entry, grid_, job_, trips_);
    stream_.copy(host_solutions_, solutions_, job_.shape_count);
    stream_.copy(host_cursor_, cursor_, 1);
  }

  int device_;
  BacktrackKernel kernel_;
  std::size_t multiprocessors_;
  std::size_t concurrent_shapes_;
  PinnedBuffer<Shape> host_shapes_;
  PinnedBuffer<std::uint64_t> host_solutions_;
  PinnedBuffer<BacktrackCursor> host_cursor_{1};
  DeviceBuffer<Shape> shapes_;
  DeviceBuffer<std::uint64_t> solutions_;
  DeviceBuffer<BacktrackCursor> cursor_{1};
  DeviceBuffer<std::uint32_t> parked_shapes_;
  DeviceBuffer<uint4> parked_frames_;
  Stream stream_;
  BacktrackJob job_{};
  Grid grid_;
  std::uint32_t trips_ = 0;
};

}  // namespace

std::unique_ptr<ShapeCounter> make_shape_counter(int device, Game game) {
  const BacktrackKernel kernel = backtrack_kernel_for(game);
  check(cudaSetDevice(device), "start the GPU");
  // The kernel does not need L1, and its speed grows with the number of warps whose stacks fit.
  check(cudaFuncSetAttribute(kernel.entry, cudaFuncAttributePreferredSharedMemoryCarveout,
                             cudaSharedmemCarveoutMaxShared),
        "load the kernel");
  return std::make_unique<StreamCounter>(device, kernel);
}

}  // namespace nqueens::cuda
