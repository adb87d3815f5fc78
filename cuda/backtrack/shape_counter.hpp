// Counts lists of shapes on one stream of one GPU. No CUDA type shows here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "host_device/shape.hpp"

namespace nqueens::cuda {

/// The kernel is sized for shapes of this many rows. Each takes a warp some milliseconds. That is
/// much longer than making the shape and spreading it over the lanes, and much shorter than a
/// launch.
inline constexpr int kPreferredShapeRows = 15;

/// At most about half a second on any card, well within a display watchdog's two seconds.
inline constexpr std::uint32_t kTripsPerLaunch = 1U << 21;

/// One thread at a time may use it. Every method throws `MachineError` if CUDA fails.
class ShapeCounter {
 public:
  virtual ~ShapeCounter() = default;

  /// How many shapes of the preferred size the card works on at once.
  [[nodiscard]] virtual std::size_t concurrent_shapes() const = 0;

  /// The buffer for the next list. It must not be changed from `start` until `wait` returns true.
  [[nodiscard]] virtual std::span<Shape> shapes() = 0;

  /// Begins to count the first `count` shapes, at least one, and returns at once.
  virtual void start(std::size_t count, std::uint32_t trips_per_launch) = 0;

  /// Waits for one launch. True if the list is done.
  [[nodiscard]] virtual bool wait() = 0;

  /// Launches again for a list that is not done, and returns at once.
  virtual void resume() = 0;

  /// For each shape of the finished list.
  [[nodiscard]] virtual std::span<const std::uint64_t> solutions() const = 0;
};

/// Makes `device` the calling thread's current device, as every method does. The counter takes only
/// shapes of this game.
[[nodiscard]] std::unique_ptr<ShapeCounter> make_shape_counter(int device, Game game = {});

}  // namespace nqueens::cuda
