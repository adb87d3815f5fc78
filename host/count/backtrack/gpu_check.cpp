#include "host/count/backtrack/gpu_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "host/count/backtrack/prefixes.hpp"
#include "host/count/backtrack/simd_search.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::backtrack {
namespace {

/// Short enough that the larger shapes are parked and resumed.
constexpr std::uint32_t kTripsPerLaunch = 128;

/// Many times what a sound card needs. A faulty one must not hold us for ever.
constexpr int kMaxLaunches = 1000;

std::vector<detail::Shape> trial_shapes() {
  std::vector<detail::Shape> shapes;
  const Units units(13);
  PrefixStream prefixes(units, {0, 12}, 1);
  while (const auto prefix = prefixes.next()) shapes.push_back(prefix->shape);
  // Both ends of the word, and long shifts.
  shapes.push_back({.rows = 5,
                    .open = {0xF000000F, 0x80F00F01, 0xC0018003, 0xAAAA5555, 0xFFFFFFFF},
                    .gap = {1, 2, 27, 1}});
  return shapes;
}

}  // namespace

void check_against_cpu(cuda::ShapeCounter& counter) {
  const std::vector<detail::Shape> shapes = trial_shapes();
  std::ranges::copy(shapes, counter.shapes().begin());
  counter.start(shapes.size(), kTripsPerLaunch);
  for (int launches = 1; !counter.wait(); ++launches) {
    if (launches == kMaxLaunches) throw MachineError("it never finished a small test count");
  }
  SimdSearch cpu;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (const Uint128 expected = cpu.count(shapes[i]); counter.solutions()[i] != expected) {
      throw MachineError(fmt::format(
          "it counted {} in a test where the CPU counts {}; check the card and its driver",
          counter.solutions()[i], expected));
    }
  }
}

}  // namespace nqueens::backtrack
