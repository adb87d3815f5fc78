#include "host/engines/backtrack/gpu_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <random>
#include <utility>
#include <vector>

#include "host/engines/backtrack/prefixes.hpp"
#include "host/engines/backtrack/simd_search.hpp"
#include "host/schedule/miscount_error.hpp"
#include "host/system/gpus.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::backtrack {
namespace {

/// Short enough that the larger shapes are parked and resumed.
constexpr std::uint32_t kTripsPerLaunch = 128;

/// Many times what a working card needs. The limit keeps a faulty card from hanging the check.
constexpr int kMaxLaunches = 1000;

/// Enough for a block on every multiprocessor of any card.
constexpr std::size_t kTrialShapes = 512;
constexpr unsigned kSmallShapes = 64;

/// A few rows of the game's board, far apart, with squares at both ends of the mask.
Shape sparse_shape(Game game, std::mt19937_64& random) {
  Shape shape{.rows = 5, .game = game, .image_gap = 1, .gap = {1, 1, 2, 1}};
  const int span = piece_of(game.rules).has_image ? game.width / 2 : game.width;
  shape.gap[3] = static_cast<std::uint8_t>(1 + (random() % (span - 5)));
  for (int row = 0; row < shape.rows; ++row) {
    shape.open[row] = wide_low_bits(game.width);
    for (int thinned = game.width; thinned > 6; thinned /= 2) shape.open[row] &= random();
    shape.open[row] |= wide_bit(row % 2 == 0 ? game.width - 1 : 0);
    // A queen there would share a column with its image.
    if (piece_of(game.rules).has_image) shape.open[row] &= ~wide_bit(game.width / 2);
  }
  return shape;
}

std::vector<Shape> trial_shapes(std::size_t count, Game game) {
  std::vector<Shape> shapes;
  std::mt19937_64 random;  // NOLINT(bugprone-random-generator-seed): a check must repeat.
  if (game.rules == RuleSet::queen && game.width <= kMaskBits) {
    shapes.push_back(sparse_shape({}, random));
    // A few that take several launches, and many small ones.
    for (const auto& [size, units_taken] : {std::pair{13, 8U}, {10, kSmallShapes}}) {
      const Units units(size);
      PrefixStream prefixes(units, {0, units_taken}, 1);
      while (const auto prefix = prefixes.next()) shapes.push_back(prefix->shape);
    }
  }
  // A small board uses the same kernel as this one.
  game.width = std::max<std::uint8_t>(game.width, 13);
  while (shapes.size() < kSmallShapes) shapes.push_back(sparse_shape(game, random));
  while (shapes.size() < count) shapes.push_back(shapes[shapes.size() - kSmallShapes]);
  shapes.resize(count);
  return shapes;
}

void check_counter(cuda::ShapeCounter& counter, Game game) {
  const std::vector<Shape> shapes =
      trial_shapes(std::min(kTrialShapes, counter.shapes().size()), game);
  std::ranges::copy(shapes, counter.shapes().begin());
  counter.start(shapes.size(), kTripsPerLaunch);
  for (int launches = 1; !counter.wait(); ++launches) {
    if (launches == kMaxLaunches) throw MachineError("it never finished a small test count");
    counter.resume();
  }
  SimdSearch cpu;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (const Uint128 expected = cpu.count(shapes[i]); counter.solutions()[i] != expected) {
      throw MiscountError(fmt::format(
          "it counted {} in a test where the CPU counts {}; check the card and its driver",
          counter.solutions()[i], expected));
    }
  }
}

}  // namespace

ShapeCounters checked_counters(int device, Game game) {
  ShapeCounters counters;
  for (auto& counter : counters) {
    counter = cuda::make_shape_counter(device, game);
    check_counter(*counter, game);
  }
  return counters;
}

void check_against_cpu(int device) { static_cast<void>(checked_counters(device)); }

std::vector<CheckedGpu> start_gpus(const Resources& resources, const Control& control, Game game) {
  std::mutex mutex;
  std::map<int, ShapeCounters> started;
  const auto start = [&](int device) {
    ShapeCounters counters = checked_counters(device, game);
    const std::scoped_lock lock(mutex);
    started[device] = std::move(counters);
  };
  std::vector<CheckedGpu> gpus;
  for (const GpuInfo& info : trusted_gpus(resources, control, start)) {
    gpus.push_back({info, std::move(started[info.index])});
  }
  return gpus;
}

}  // namespace nqueens::backtrack
