#include "bench/gpu_model/backtrack_sample.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <vector>

#include "bench/gpu_model/cost.hpp"
#include "cuda/backtrack/shape_counter.hpp"
#include "host/board/rules.hpp"
#include "host/engines/backtrack/gpu_worker.hpp"
#include "host/engines/backtrack/prefixes.hpp"
#include "host/engines/backtrack/simd_search.hpp"
#include "host/support/stopwatch.hpp"
#include "tests/emulator/machine.hpp"

namespace gpu_model {
namespace {

using nqueens::Shape;
namespace backtrack = nqueens::backtrack;

constexpr std::uint64_t kSampleUnits = 50'000;
constexpr std::size_t kMaxShapes = 2'000'000;
/// The sample is run in groups, whose spread gives the standard error.
constexpr std::size_t kGroups = 20;

struct ShapeSample {
  std::vector<Shape> shapes;
  std::uint64_t units = 0;
};

/// The prefixes of whole units, which are in a random order.
ShapeSample shapes_of(const backtrack::Units& units) {
  ShapeSample sample;
  for (; sample.units < std::min(kSampleUnits, units.size()) && sample.shapes.size() < kMaxShapes;
       ++sample.units) {
    backtrack::PrefixStream prefixes(units, {sample.units, 1}, backtrack::gpu_depth(units));
    while (const auto prefix = prefixes.next()) sample.shapes.push_back(prefix->shape);
  }
  return sample;
}

/// Runs the shapes in the emulator and returns the warp trips. Throws if a count differs from the
/// CPU's, so that a wrong kernel gets no figure.
double run_checked(nqueens::cuda::ShapeCounter& gpu, std::span<const Shape> shapes) {
  const std::uint64_t trips_before = emulator::activity(0).lane_trips;
  std::ranges::copy(shapes, gpu.shapes().begin());
  gpu.start(shapes.size(), nqueens::cuda::kTripsPerLaunch);
  while (!gpu.wait()) gpu.resume();
  backtrack::SimdSearch cpu;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (gpu.solutions()[i] != cpu.count(shapes[i])) {
      throw std::runtime_error("the emulated kernel and the CPU disagree");
    }
  }
  return static_cast<double>(emulator::activity(0).lane_trips - trips_before) / kWarpLanes;
}

double standard_error_of_sum(const std::vector<double>& parts) {
  const auto count = static_cast<double>(parts.size());
  double mean = 0;
  for (const double part : parts) mean += part / count;
  double squares = 0;
  for (const double part : parts) squares += (part - mean) * (part - mean);
  return std::sqrt(squares * count / (count - 1));
}

}  // namespace

BacktrackWork sample_backtrack_work(const emulator::Profile& card, const nqueens::Board& board,
                                    int sample_prefixes) {
  const backtrack::Units units(board);
  const nqueens::Stopwatch watch;
  const auto [shapes, unit_count] = shapes_of(units);
  const double to_whole_count = static_cast<double>(units.size()) / static_cast<double>(unit_count);
  BacktrackWork whole{.prefixes = static_cast<double>(shapes.size()) * to_whole_count,
                      .host_seconds = watch.seconds() * to_whole_count};

  emulator::reset({.devices = {{.card = card}}});
  const auto gpu = nqueens::cuda::make_shape_counter(0, units.game());
  const std::size_t group_size = std::min<std::size_t>(sample_prefixes, shapes.size()) / kGroups;
  const std::size_t sampled = group_size * kGroups;
  const double scale = whole.prefixes / static_cast<double>(sampled);
  std::vector<double> group_trips;
  for (std::size_t first = 0; first < sampled; first += group_size) {
    std::vector<Shape> group;
    for (std::size_t i = first; i < first + group_size; ++i) {
      group.push_back(shapes[i * shapes.size() / sampled]);
    }
    group_trips.push_back(run_checked(*gpu, group) * scale);
  }

  const emulator::Activity seen = emulator::activity(0);
  const auto lane_trips = static_cast<double>(seen.lane_trips);
  whole.warp_trips = lane_trips / kWarpLanes * scale;
  whole.warp_trips_error = standard_error_of_sum(group_trips);
  whole.warp_detours = static_cast<double>(seen.lane_detours) / kWarpLanes * scale;
  whole.share_of_lanes_at_work = static_cast<double>(seen.working_lane_trips) / lane_trips;
  whole.resident_warps = seen.resident_warps;
  return whole;
}

}  // namespace gpu_model
