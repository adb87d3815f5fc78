#include "host/count/sample.hpp"

#include <cmath>

namespace nqueens {
namespace {

constexpr std::size_t kMinBatches = 4;

/// Student's t for 95%, within a hundredth from three degrees of freedom on.
double t_quantile(double freedom) { return 1.96 + (2.4 / freedom) + (3.8 / (freedom * freedom)); }

}  // namespace

void Sample::add(const Sample& other, double scale) {
  for (const Batch& batch : other.batches_) batches_.push_back({batch.units, batch.value * scale});
}

Sample::Batch Sample::sum() const {
  Batch all{0, 0};
  for (const Batch& batch : batches_) all = {all.units + batch.units, all.value + batch.value};
  return all;
}

double Sample::units_per_value() const {
  const Batch all = sum();
  return all.value > 0 ? all.units / all.value : 0;
}

std::optional<Interval> Sample::total_for(std::uint64_t all_units) const {
  const Batch all = sum();
  if (batches_.size() < kMinBatches || !(all.value > 0)) return std::nullopt;
  const double mean = all.value / all.units;
  const auto freedom = static_cast<double>(batches_.size() - 1);
  double variance = 0;  // Of one unit.
  for (const Batch& batch : batches_) {
    variance += std::pow(batch.value - (mean * batch.units), 2) / batch.units / freedom;
  }
  const double unseen = 1 - (all.units / static_cast<double>(all_units));
  // Units are skewed and never negative, so the interval is even on a scale of logarithms.
  const double factor =
      std::exp(t_quantile(freedom) * std::sqrt(unseen * variance / all.units) / mean);
  const double total = mean * static_cast<double>(all_units);
  return Interval{total, total / factor, total * factor};
}

Interval widened(Interval interval, double share) {
  if (!(interval.low > 0)) return interval;
  const double factor = std::exp(std::hypot(std::log(interval.value / interval.low), share));
  return {interval.value, interval.value / factor, interval.value * factor};
}

}  // namespace nqueens
