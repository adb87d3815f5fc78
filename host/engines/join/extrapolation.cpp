#include "host/engines/join/extrapolation.hpp"

#include <cmath>
#include <cstdint>
#include <random>

#include "host/engines/backtrack/engine.hpp"
#include "host/engines/join/size_estimate.hpp"
#include "host/engines/join/units.hpp"

namespace nqueens::join {
namespace {

/// The uncertainty of `kCostPower`, in either direction.
constexpr double kPowerUncertainty = 0.06;

/// This many units are sampled even after the deadline.
constexpr std::uint64_t kMinUnits = 8;

}  // namespace

int largest_sampled(Backend backend) { return backend == Backend::cuda ? 27 : 23; }

Interval estimate_cost(int n, const Deadline& is_late) {
  const Units units(n);
  std::mt19937 random(n);
  Interval sum;
  std::uint64_t sampled = 0;
  for (; sampled < units.size() && (sampled < kMinUnits || !is_late()); ++sampled) {
    const auto [top, bottom] = units[sampled].join.halves;
    const double pairs = estimate_fillings(top, units.row_sets(), random) *
                         estimate_fillings(bottom, units.row_sets(), random);
    sum.value += std::pow(pairs, kCostPower);
    sum.low += std::pow(pairs, kCostPower - kPowerUncertainty);
    sum.high += std::pow(pairs, kCostPower + kPowerUncertainty);
  }
  const double scale = static_cast<double>(units.size()) / static_cast<double>(sampled);
  return {sum.value * scale, sum.low * scale, sum.high * scale};
}

std::unique_ptr<CountEngine> make_sampler(int n, const CountOptions& options) {
  // Many small units give a better estimate than a few of the usual size.
  const int halvings = backtrack::standard_halvings(n) + 6;
  return backtrack::make_engine_for(std::make_shared<const backtrack::Units>(n, halvings),
                                    options.depth, options);
}

}  // namespace nqueens::join
